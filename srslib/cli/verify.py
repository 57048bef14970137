"""``srslib verify``"""

import argparse
import functools
from pathlib import Path

from srslib import records
from srslib.citing.catalogue import Catalogue, stored_ids
from srslib.citing.model import Figure
from srslib.citing.verdicts import Verdict, verify
from srslib.cli import inputs, options
from srslib.errors import InputError
from srslib.report.layout import Block, Grid, Items


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=".bib, .tex or .md")
    inputs.add_arguments(parser)
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    given = inputs.gather(args)

    @functools.cache
    def catalogue_at(commit: str) -> Catalogue | None:
        if (records.stored("record").provenance.commit or "").startswith(commit):
            return Catalogue({})
        if not inputs.names_a_source(args):
            return None
        try:
            return inputs.gather(argparse.Namespace(**vars(args) | {"commit": commit})).catalogue
        except InputError:
            return None

    def figure_at(commit: str, figure_id: str) -> Figure | None:
        then = catalogue_at(commit)
        return then.get(figure_id) if then else None

    verdicts = verify(args.files, functools.cache(given.catalogue.get), figure_at, stored_ids())
    data = {"commit": given.provenance.commit, "figures": verdicts}
    options.show(args.format, data, _blocks(verdicts, given.provenance.where))
    return int(not verdicts or any(verdict.status != "holds" for verdict in verdicts))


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
