"""``srslib check``"""

import argparse

from msgspec import structs

from srslib.audit.baseline import news
from srslib.audit.check import check
from srslib.audit.naming import Names
from srslib.audit.record import Check
from srslib.cli import inputs, options
from srslib.report.check import blocks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_source(parser)
    options.add_format(parser)
    parser.add_argument("--strict", action="store_true", help="fail on a warning too")
    parser.add_argument("--baseline", metavar="REV", help="fail only on what REV did not have")


def run(args: argparse.Namespace) -> int:
    baseline: Check | None = None
    if inputs.names_a_source(args, args.baseline):
        source, names = inputs.open_source(args), Names(args.labels)
        result = check(source.snapshot(args.commit), names)[0]
        if args.baseline is not None:
            baseline = check(source.snapshot(args.baseline), names)[0]
    else:
        result = inputs.stored_record()
    cells, warnings = result.having("differs"), result.warnings
    if baseline:
        cells, warnings = news(baseline, result)
    data = {
        "commit": result.provenance.commit,
        "provenance": result.provenance,
        "counts": {s: result.counts[s] for s in ("reproduced", "differs", "unchecked")},
        "baseline": baseline.provenance.commit if baseline else None,
        "cells": [
            structs.asdict(cell) | ({"new": cell in cells} if baseline else {})
            for cell in result.cells
        ],
        "warnings": result.warnings,
        "corrections": result.corrections,
        "unpublished": [file.name for file in result.unpublished],
        "skipped_tables": result.skipped_tables,
    }
    options.show(args.format, data, blocks(result, baseline, cells))
    return int(bool(cells or (args.strict and warnings)))
