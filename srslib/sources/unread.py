"""Find what looks like a result in a README and is in no table that was read.

A typo can hide a table from the parser, so this looks at the text itself, line by line.
"""

import hashlib
import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from srslib.metrics import METRICS
from srslib.sources.document import Block, Line, Section, split_row
from srslib.spelling import key

_DECIMAL = r"[-+−]?\d{0,20}\.\d\d+"
_WITH_SPREAD = re.compile(r"\d\s?(±|\+/?[-−])\s?\.?\d")
_NUMBER_CELL = re.compile(rf"(?:^|\|) ?{_DECIMAL}(?:[ %(][^|]{{0,20}})? ?(?=\||$)")
_SPACED_ROW = re.compile(rf"[^\W\d]((?! --).)*?( {_DECIMAL}){{2}}")  # " --" begins an option
_LISTED_ROW = re.compile(rf"[^\W\d].*?([,;] ?{_DECIMAL}){{2}}")
_METRIC = re.compile(
    "|".join(
        r"\b" + r"[\W_]{0,2}".join(map(re.escape, key(spelling))) + r"\b"
        for metric in METRICS.values()
        for spelling in (metric.name, metric.heading)
    ),
    re.I,
)
_SETTINGS = re.compile(
    r"param|option|flag|argument|setting|default|weights|version|python|config|\bw\[?\d", re.I
)
_OPTION_TABLE = re.compile(r"\|? ?(option|flag|argument|setting|parameter)s? ?\|", re.I)
_ASSIGNMENT = re.compile(r"(w|\w*(weight|param)\w*) ?[=:]", re.I)


@dataclass(frozen=True)
class Unread:
    line: int
    message: str
    digest: str
    """Of the text, so that it stays the same when the lines move and changes with a number."""


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("".join("".join(texts).split()).encode()).hexdigest()[:12]


def unread_in_section(section: Section, read: set[int], *, of_results: bool) -> Iterator[Unread]:
    """The results outside the lines ``read``. ``of_results``: the heading announces some."""
    for block in section.blocks:
        texts = {
            line.number: _plain(line.source) for line in block.lines if line.number not in read
        }
        header = _header(block, list(texts.values()))
        title = section.headings[-1] if section.headings else ""
        announced = of_results and not (_SETTINGS.search(title) or _OPTION_TABLE.match(header))
        of_metrics = bool(_METRIC.search(header)) or announced
        of_settings = not of_metrics and _SETTINGS.search(f"{title} {header}")
        results = {
            number: text
            for number, text in texts.items()
            if _WITH_SPREAD.search(text) or (not of_settings and _is_row(text, block, of_metrics))
        }
        if results:
            first, last = min(results), max(results)
            where = f"Line {first} looks" if first == last else f"Lines {first} to {last} look"
            message = f"{where} like results, but could not be read: {_cause(block, read)}."
            yield Unread(first, message, digest(results.values()))


def unread_in_table(
    header: Line, rows: list[Line], label: int, metrics: set[int]
) -> Iterator[Unread]:
    """The numbers that a table of results holds outside its metrics' cells."""
    for position, title in enumerate(cell.text for cell in header.cells):
        texts = [row.cells[position].text for row in rows]
        is_metric = _METRIC.search(title) and any(re.search(r"\d", text) for text in texts)
        has_results = not _SETTINGS.search(title) and any(map(_NUMBER_CELL.search, texts))
        if position not in {label, *metrics} and (is_metric or has_results):
            message = (
                f"Line {header.number}: the column {title!r} looks like results, but was not "
                "read: its heading is not the name of a metric."
            )
            yield Unread(header.number, message, digest([title, *texts]))
    for row in rows:
        if cause := _row_fault(row, len(header.cells), metrics):
            message = f"Line {row.number} could not be read in full: {cause}."
            yield Unread(row.number, message, digest([row.source]))


def _row_fault(row: Line, width: int, metrics: set[int]) -> str:
    written = split_row(row.source.rstrip())[1]
    written = written if written[-1] else written[:-1]
    if len(written) <= max(metrics) or re.search(_DECIMAL, "".join(written[width:])):
        return f"it has {len(written)} cells, and its header has {width}"
    for position in metrics:
        if re.search(_DECIMAL, written[position]) and not re.search(
            r"\d", row.cells[position].text
        ):
            return "a number is inside markup that hides it"
    return ""


def _plain(source: str) -> str:
    """A line without its markup, and with a pipe at the edge of each HTML cell."""
    text = re.sub(r"</?t[dh]\b[^<>]*>|[&│｜](?=\s)", "|", source, flags=re.I)
    text = re.sub(
        r"</?\w[^<>]*>|<!--|-->|\]\([^()]*\)|[][*_`~$\\†‡]", "", text.replace(r"\pm", "±")
    )
    return " ".join(html.unescape(text).split())


def _header(block: Block, texts: list[str]) -> str:
    """The words that say what a block's numbers are. HTML spreads them over many lines."""
    return re.split(_DECIMAL, " ".join(texts if block.form == "html" else texts[:1]))[0]


def _is_row(text: str, block: Block, of_metrics: bool) -> bool:
    """Whether a line is a row of numbers. Away from metrics, a list with commas is parameters."""
    if "|" in text and _NUMBER_CELL.search(text):
        return True
    if of_metrics and block.form == "table" and re.search(rf" {_DECIMAL}$", text):
        return True
    words = text.lstrip("-+># ")
    is_list = of_metrics and _LISTED_ROW.match(words)
    return bool(_SPACED_ROW.match(words) or is_list) and not _ASSIGNMENT.match(words)


def _cause(block: Block, read: set[int]) -> str:
    sources = [line.source for line in block.lines]
    if block.form == "code":
        return "the text is fenced or indented as code"
    if block.form == "table" and block.lines[0].number not in read:
        return (
            f"the header on line {block.lines[0].number} needs a Model or Algorithm column, "
            "and a metric such as Log Loss"
        )
    if block.form == "table":
        return "it stands in a table, but no pipes divide it into cells"
    if any(re.search(r"<t[drh]\b", source, re.I) for source in sources):
        return "only Markdown tables are read, and this one is HTML"
    if block.form == "html":
        return f"the HTML or comment that begins on line {block.lines[0].number} takes them in"
    for line in block.lines:
        if re.fullmatch(r"[\s>|:]*[-–—=]{2}[-–—=\s|:]*", line.source) and "|" in line.source:
            return f"the row of dashes on line {line.number} does not match a header above it"
    if any("|" in source for source in sources):
        return "no header and row of dashes stand directly above"
    return "the text is in no table"
