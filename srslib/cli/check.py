"""``srslib check``"""

import argparse

from msgspec import structs

from srslib.audit.baseline import News, news
from srslib.audit.check import check
from srslib.audit.fix import corrected
from srslib.audit.gate import reasons_to_fail
from srslib.audit.naming import Names
from srslib.audit.record import Check
from srslib.cli import inputs, options
from srslib.errors import InputError
from srslib.markdown import count
from srslib.report.check import blocks
from srslib.sources.snapshot import Snapshot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_source(parser)
    options.add_format(parser)
    parser.add_argument(
        "--strict", action="store_true", help="fail on a warning too, such as an unused file"
    )
    parser.add_argument("--complete", action="store_true", help="fail on an unchecked cell too")
    parser.add_argument(
        "--baseline", metavar="REV", help="fail only on what REV did not have, or on lost coverage"
    )
    parser.add_argument(
        "--fix", action="store_true", help="correct the README of a folder or clone in place"
    )
    parser.add_argument("--sm17-source", metavar="S", help="check this source of fsrs-vs-sm17")
    parser.add_argument(
        "--sm17-commit", metavar="REV", help="its commit; with no --sm17-source, of upstream"
    )


def run(args: argparse.Namespace) -> int:
    if args.fix and (args.source is None or args.commit is not None):
        raise InputError("--fix needs a folder or a clone as --source, and no --commit")
    changes: News | None = None
    if args.sm17_source is not None or args.sm17_commit is not None:
        result = _check_sm17(args)
    elif inputs.names_a_source(args, args.baseline):
        source, names = inputs.open_source(args), Names(args.labels)
        snapshot = source.snapshot(args.commit)
        if args.fix and not snapshot.provenance.as_they_stand:
            raise InputError(f"{source.name}: --fix needs a folder or a clone with its files")
        result = check(snapshot, names)
        baseline = None if args.baseline is None else source.snapshot(args.baseline)
        if args.fix and result.corrections:
            source.write_readme(corrected(snapshot.readme(), result.corrections))
            rows = count(len(result.corrections), "row")
            lines = ", ".join(str(correction.line) for correction in result.corrections)
            options.note(f"Corrected {rows} of README.md (lines: {lines})")
            result = check(source.snapshot(), names)
        changes = _changes_since(baseline, names, result) if baseline else None
    else:
        result = inputs.stored_record()
    failures = reasons_to_fail(result, changes, strict=args.strict, complete=args.complete)
    options.show(args.format, _data(result, changes, failures), blocks(result, changes, failures))
    return int(bool(failures))


def _changes_since(baseline: Snapshot, names: Names, result: Check) -> News:
    """A baseline's bad input must not block the change that mends it."""
    place = baseline.provenance
    try:
        before = check(baseline, names)
    except InputError as error:
        options.note(f"The baseline {place.short} cannot be read, so it excuses nothing: {error}")
        before = structs.replace(result, provenance=place, tables=[], cells=[], warnings=[])
    return news(before, result)


def _check_sm17(args: argparse.Namespace) -> Check:
    if any(value is not None for value in (args.source, args.commit, args.baseline, args.labels)):
        raise InputError(
            "--sm17-source and --sm17-commit exclude --source, --commit, --baseline and --labels"
        )
    from srslib.sm17.check import as_check
    from srslib.sm17.results import open_source
    from srslib.sm17.run import audit

    snapshot = open_source(args.sm17_source).snapshot(args.sm17_commit)
    return as_check(audit(snapshot), snapshot)


def _data(result: Check, changes: News | None, failures: list[str]) -> dict[str, object]:
    removed = changes.removed if changes else []
    return {
        "commit": result.provenance.commit,
        "provenance": result.provenance,
        "counts": {s: result.counts[s] for s in ("reproduced", "differs", "unchecked")},
        "failures": failures,
        "baseline": changes.since.commit if changes else None,
        "lost": changes.lost if changes else [],
        "removed_rows": [{"table": cell.table, "model": cell.model} for cell in removed],
        "cells": [
            structs.asdict(cell) | ({"new": cell in changes.cells} if changes else {})
            for cell in result.cells
        ],
        "warnings": result.warnings,
        "notes": result.notes,
        "corrections": result.corrections,
        "unpublished": [file.name for file in result.unpublished],
        "skipped_tables": result.skipped_tables,
        "unjudged_columns": result.unjudged_columns,
    }
