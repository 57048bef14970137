"""``srslib verify``"""

import argparse
import functools
from collections.abc import Callable
from pathlib import Path

from srslib.audit.naming import Names
from srslib.citing import Figure
from srslib.citing.verdicts import Verdict, verify
from srslib.cli import inputs, options
from srslib.errors import InputError
from srslib.records import Context
from srslib.report.layout import Block, Grid, Items
from srslib.topics.catalogue import Catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=".bib, .tex or .md")
    inputs.add_arguments(parser)
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    context = inputs.gather(args).context
    catalogue, at_commit = Catalogue(context), _catalogues_by_commit(args)

    def figure_at(commit: str, figure_id: str) -> Figure | None:
        then = at_commit(commit)
        return then.get(figure_id) if then else None

    verdicts = verify(args.files, functools.cache(catalogue.get), figure_at)
    place = context.record.provenance
    data = {"commit": place.commit, "figures": verdicts}
    options.show(args.format, data, _blocks(verdicts, place.where))
    return int(not verdicts or any(verdict.status != "holds" for verdict in verdicts))


def _catalogues_by_commit(args: argparse.Namespace) -> Callable[[str], Catalogue | None]:
    @functools.cache
    def at_commit(commit: str) -> Catalogue | None:
        from srslib.audit.run import audit

        stored = Context.of()
        if (stored.record.provenance.commit or "").startswith(commit):
            return Catalogue(stored)
        if not inputs.names_a_source(args):
            return None
        try:
            record = audit(inputs.open_source(args).snapshot(commit), Names(args.labels))[0]
        except InputError:
            return None
        return Catalogue(Context.of(record=record))

    return at_commit


def _blocks(verdicts: list[Verdict], where: str) -> list[Block]:
    if not verdicts:
        return ["No figure of the audit is cited in these files, so nothing was verified."]
    words = {
        "holds": "holds: {v.now}",
        "moved": "moved from {v.cited} to {v.now}",
        "gone": "gone",
        "retired": "retired, and last was {v.now}",
        "unknown": "unknown: the figure is {v.now}",
    }
    rows = [
        {
            "Where": f"{v.file}:{v.line}",
            "Figure": v.id + (f", now {v.renamed_to}" if v.renamed_to else ""),
            "Verdict": "; ".join(filter(None, [words[v.status].format(v=v), v.note])),
        }
        for v in verdicts
    ]
    holding = sum(verdict.status == "holds" for verdict in verdicts)
    caveats = dict.fromkeys(f"{v.id}: {caveat}" for v in verdicts for caveat in v.caveats)
    return [
        f"Citations that hold at {where}: {holding} of {len(verdicts)}.",
        Grid("Figures", rows),
        Items("Caveats", list(caveats)),
    ]
