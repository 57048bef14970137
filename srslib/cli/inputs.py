"""From a command's options to the records that it works on."""

import argparse
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from srslib import records
from srslib.audit.naming import Names
from srslib.cli import options
from srslib.errors import InputError
from srslib.sources.provenance import UPSTREAM, Provenance
from srslib.sources.snapshot import Source

if TYPE_CHECKING:
    from srslib.api import Audit
    from srslib.audit.parts import AuditParts
    from srslib.audit.record import Record
    from srslib.citing.catalogue import Catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_source(parser)
    parser.add_argument("--history", action="store_true", help="check every earlier commit too")
    parser.add_argument("--record", type=Path, metavar="FILE", help="use a stored record")
    parser.add_argument(
        "--later-tables", type=Path, metavar="FILE", help="a newer README that lacks its files"
    )
    parser.add_argument("--later-from", metavar="REPO[@ID]", help="its repository and commit")
    parser.add_argument(
        "--later-note", metavar="TEXT", help="a sentence for its figures' citations"
    )
    parser.add_argument("--sm17-source", metavar="S", help="a source of fsrs-vs-sm17")
    parser.add_argument("--sm17-commit", metavar="REV", help="its commit")
    parser.add_argument(
        "--sm17-copy-of", metavar="ID", help="the commit that a plain folder of it was copied from"
    )
    parser.add_argument("--reviews", type=Path, metavar="LOG", help="a review log to score")
    options.add_clock(parser)
    parser.add_argument(
        "--dataset", type=Path, metavar="DIR", help="raw reviews to check the source's files by"
    )
    options.add_users(parser)


def open_source(args: argparse.Namespace) -> Source:
    return Source(UPSTREAM if args.source is None else args.source)


def names_a_source(args: argparse.Namespace, *others: str | None) -> bool:
    """Whether there is anything to recompute. If not, the stored record is used."""
    named = any(value is not None for value in (args.source, args.commit, *others))
    if args.labels and not named:
        raise InputError(f"{args.labels}: --labels needs --source or --commit")
    return named


def stored_record() -> "Record":
    options.note("Showing the stored record. Give --source or --commit to recompute.")
    return records.stored("record")


@dataclass
class Request:
    """What a command's options ask for."""

    records: dict[str, Any] = field(default_factory=dict)
    """By kind, those that are made already. The benchmark's may still have to be."""
    sources: dict[str, Path | str | None] = field(default_factory=dict)
    """The notebooks' other parameters, most of which lead to the rows behind those records."""
    audit: "Audit | None" = None
    """Of the source, if one was named."""

    @property
    def provenance(self) -> Provenance:
        """Of the benchmark's commit."""
        return (self.audit or self.records.get("record") or records.stored("record")).provenance

    def all_records(self) -> dict[str, Any]:
        if self.audit and "record" not in self.records:
            self.records["record"] = self.audit.record
        return self.records

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """Those with which a notebook opens all this."""
        paths = {f"{kind}_path": records.kept(record) for kind, record in self.records.items()}
        return (self.audit.notebook_parameters() if self.audit else {}) | self.sources | paths

    @cached_property
    def catalogue(self) -> "Catalogue":
        from srslib.citing.catalogue import Catalogue

        return Catalogue(self.parameters, self._heir)

    def _heir(self, word: str) -> str:
        from srslib.citing.heirs import heir  # a search by words needs no audit

        return heir(self._any_audit, word)

    @cached_property
    def _any_audit(self) -> "AuditParts":
        from srslib.audit.parts import AuditParts

        return self.audit or AuditParts(None, self.parameters.get("record_path"))


def gather(args: argparse.Namespace, baseline: str | None = None) -> Request:
    inputs = Request(sources={"project_url": getattr(args, "project_url", None)})
    if args.dataset and not names_a_source(args, baseline):
        raise InputError(f"{args.dataset}: --dataset needs --source or --commit")
    if args.users is not None and not args.dataset:
        raise InputError("--users needs --dataset")
    if args.later_tables:
        _read_later_tables(inputs, args)
    elif args.later_from or args.later_note:
        raise InputError("--later-from and --later-note need --later-tables")
    if args.reviews:
        _score_reviews(inputs, args)
    elif args.timezone or args.day_start is not None:
        raise InputError("--timezone and --day-start need --reviews")
    if (args.sm17_source, args.sm17_commit, args.sm17_copy_of) != (None, None, None):
        _audit_sm17(inputs, args)
    if names_a_source(args, baseline):
        if args.record:
            raise InputError(f"{args.record}: --record excludes --source, --commit and --baseline")
        _audit(inputs, args, baseline)
    elif args.record:
        inputs.records["record"] = records.load("record", args.record)
    if args.history and not (inputs.records.get("record") or records.stored("record")).history:
        raise InputError(
            f"{args.record or 'the stored record'}: this record has no history, and --history "
            "cannot add one. Give --source or --commit in its place."
        )
    return inputs


def _read_later_tables(inputs: Request, args: argparse.Namespace) -> None:
    from srslib.audit import later

    repository, _, commit = (args.later_from or "").partition("@")
    if args.later_from and not re.fullmatch(r"[\w./-]+(@[0-9a-f]{7,64})?", args.later_from):
        raise InputError(
            "--later-from takes a name such as owner/repository, then @ and a commit id"
        )
    inputs.records["later"] = later.read(
        args.later_tables, repository, commit, args.later_note or ""
    )


def _score_reviews(inputs: Request, args: argparse.Namespace) -> None:
    from srslib.reviews.run import score

    inputs.records["reviews"] = score(args.reviews, args.timezone, args.day_start)
    inputs.sources |= {
        "reviews": args.reviews.absolute(),
        "timezone": args.timezone and args.timezone.key,
        "day_start": None if args.day_start is None else str(args.day_start),
    }


def _audit(inputs: Request, args: argparse.Namespace, baseline: str | None) -> None:
    from srslib.api import Audit

    source, names = open_source(args), Names(args.labels)
    snapshot = source.snapshot(args.commit)
    before = None if baseline is None else source.snapshot(baseline)
    options.note(f"Auditing {snapshot.provenance.where}")
    inputs.audit = Audit(snapshot, labels=args.labels)
    inputs.sources["source"], inputs.sources["commit"] = snapshot.address
    if args.history:
        from srslib.audit.history import trace

        history = trace(snapshot, names)
        inputs.records["record"] = structs.replace(inputs.audit.record, history=history)
    if args.dataset:
        from srslib.rescore.against import verdict_on

        inputs.records["rescored"] = verdict_on(snapshot, names, args.dataset, args.users)
    if before:
        from srslib.changes import changes

        inputs.records["changes"] = changes(Audit(before, labels=args.labels), inputs.audit)


def _audit_sm17(inputs: Request, args: argparse.Namespace) -> None:
    from srslib.sm17 import results, run

    source = results.open_source(args.sm17_source)
    if args.sm17_copy_of is not None and (args.sm17_source is None or source.kind != "folder"):
        raise InputError("--sm17-copy-of needs a plain folder as --sm17-source")
    options.note("Auditing fsrs-vs-sm17")
    snapshot = source.snapshot(args.sm17_commit)
    inputs.records["sm17"] = run.audit(snapshot, args.sm17_copy_of)
    inputs.sources["sm17_source"], inputs.sources["sm17_commit"] = snapshot.address
