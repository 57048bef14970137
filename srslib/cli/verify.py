"""``srslib verify``"""

import argparse
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from srslib.audit.naming import Names
from srslib.citing import Figure, mentions
from srslib.citing.mentions import Mention
from srslib.cli import inputs, options
from srslib.errors import InputError
from srslib.records import Context
from srslib.report.layout import Block, Grid, Items
from srslib.topics.catalogue import Catalogue


class Verdict(Struct):
    file: str
    line: int
    id: str
    status: Literal["holds", "moved", "gone", "unknown"]
    cited: str | None
    now: str | None = None
    renamed_to: str | None = None
    caveats: tuple[str, ...] = ()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=".bib, .tex or .md")
    inputs.add_arguments(parser)
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    cited = [mention for path in args.files for mention in mentions.read(path)]
    # A \cite or a macro's use is judged where its value is written down.
    valued = {mention.id for mention in cited if mention.value}
    cited = [mention for mention in cited if mention.value or mention.id not in valued]
    context = inputs.gather(args).context
    catalogue, at_commit = Catalogue(context), _catalogues_by_commit(args)
    verdicts = [_judge(mention, catalogue.get(mention.id), at_commit) for mention in cited]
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


def _judge(
    mention: Mention, figure: Figure | None, at_commit: Callable[[str], Catalogue | None]
) -> Verdict:
    cited = mention.value
    if cited is None and mention.commit and (then := at_commit(mention.commit)):
        was = then.get(mention.id)
        cited = was.text.replace("−", "-") if was else None
    verdict = Verdict(mention.file, mention.line, mention.id, "gone", cited)
    if figure is None:
        return verdict
    verdict.now, verdict.caveats = figure.text, figure.caveats
    verdict.renamed_to = figure.id if figure.id != mention.id else None
    if cited is None:
        verdict.status = "unknown"
    elif not mentions.agrees(cited, figure.value):
        verdict.status = "moved"
    elif (
        mention.low
        and mention.high
        and not (
            mentions.agrees(mention.low, figure.low) and mentions.agrees(mention.high, figure.high)
        )
    ):
        verdict.status = "moved"
        verdict.cited = f"{cited} ({mention.low} to {mention.high})"
        verdict.now = f"{figure.text} ({figure.interval_text or 'no interval'})"
    else:
        verdict.status = "holds"
    return verdict


def _blocks(verdicts: list[Verdict], where: str) -> list[Block]:
    if not verdicts:
        return ["No figure of the audit is cited in these files, so nothing was verified."]
    words = {
        "holds": "holds: {v.now}",
        "moved": "moved from {v.cited} to {v.now}",
        "gone": "gone",
        "unknown": "is now {v.now}, but the cited value is not known: give the file that has it",
    }
    rows = [
        {
            "Where": f"{v.file}:{v.line}",
            "Figure": v.id + (f", now {v.renamed_to}" if v.renamed_to else ""),
            "Verdict": words[v.status].format(v=v),
        }
        for v in verdicts
    ]
    holding = sum(verdict.status == "holds" for verdict in verdicts)
    caveats = dict.fromkeys(f"{v.id}: {caveat}" for v in verdicts for caveat in v.caveats)
    return [
        f"Cited figures that hold at {where}: {holding} of {len(verdicts)}.",
        Grid("Figures", rows),
        Items("Caveats", list(caveats)),
    ]
