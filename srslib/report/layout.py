"""Lay out a report's blocks for a terminal or as Markdown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tabulate import tabulate

from srslib import markdown
from srslib.terminal import one_line, printable


@dataclass(frozen=True)
class Grid:
    """A titled table of plain text. With no rows it is left out."""

    title: str
    rows: list[dict[str, str]]


@dataclass(frozen=True)
class Items:
    title: str
    rows: list[str]


@dataclass(frozen=True)
class Verbatim:
    """Lines to be copied as they are."""

    title: str
    rows: list[str]


Block = str | Grid | Items | Verbatim


def lay_out(blocks: Iterable[Block], form: str) -> str:
    write = _markdown if form == "markdown" else _text
    shown = (block for block in blocks if isinstance(block, str) or block.rows)
    return printable("\n\n".join(map(write, shown)))


def _text(block: Block) -> str:
    if isinstance(block, str):
        return one_line(block)
    if isinstance(block, Grid):
        rows = [
            {one_line(name): one_line(text) for name, text in row.items()} for row in block.rows
        ]
        return f"{one_line(block.title)}\n{tabulate(rows, 'keys', disable_numparse=True)}"
    mark = "- " if isinstance(block, Items) else ""
    return "\n".join(map(one_line, [block.title, *(mark + row for row in block.rows)]))


def _markdown(block: Block) -> str:
    if isinstance(block, str):
        return markdown.escape(block)
    if isinstance(block, Grid):
        body = markdown.table(list(block.rows[0]), [list(row.values()) for row in block.rows])
    elif isinstance(block, Items):
        body = "\n".join(f"- {markdown.escape(row)}" for row in block.rows)
    else:
        ticks = re.findall("`+", "\n".join(block.rows))
        fence = "`" * max([3, *(len(run) + 1 for run in ticks)])
        body = "\n".join([f"{fence}markdown", *map(one_line, block.rows), fence])
    return f"### {markdown.escape(block.title)}\n\n{body}"
