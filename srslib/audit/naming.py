"""Which files a row's label can stand for. The rules are data: see ``labels.csv``."""

import csv
import re
from collections.abc import Collection
from pathlib import Path

from srslib.errors import InputError
from srslib.spelling import key

_HEADER = ["label", "same_day", "file"]
_FOOTNOTE = re.compile(r"\s*([*⁰¹²³⁴-⁹]+|[(\[]\d[)\]])$")


class Names:
    """The built-in rules, after those of the user's file if there is one."""

    def __init__(self, extra: Path | None = None) -> None:
        paths = [*([extra] if extra else []), Path(__file__).with_name("labels.csv")]
        self._rules = [rule for path in paths for rule in _read(path)]
        self._known: dict[tuple[str, bool], list[str]] = {}

    def candidates(self, label: str, same_day: bool, files: Collection[str]) -> list[str]:
        """Those of the files that the label can mean, the one to take first.

        The order is that of the rules, which put the file that upstream's script reads before
        the names that it had earlier. Of two spellings of one name, the rule's own comes first.
        A label that means no file is tried again without its footnote's mark.
        """
        if (label, same_day) not in self._known:
            self._known[label, same_day] = [
                target.replace("*", _starred(label, match))
                for pattern, rule_same_day, target in self._rules
                if rule_same_day == same_day and (match := pattern.fullmatch(key(label)))
            ]
        spelt = self._known[label, same_day]
        wanted = [key(name) for name in spelt]
        named = [file for file in files if key(file) in wanted]
        if not named and (mark := _FOOTNOTE.search(label)):
            return self.candidates(label[: mark.start()], same_day, files)
        return sorted(named, key=lambda file: (wanted.index(key(file)), file not in spelt))


def _starred(label: str, match: re.Match[str]) -> str:
    """The text that a rule's ``*`` stands for: as the label spells it, if it is all the label."""
    text = match[1] if match.groups() else ""
    return label.replace(" ", "-") if text == match[0] else text


def _read(path: Path) -> list[tuple[re.Pattern[str], bool, str]]:
    wanted = [key(name) for name in _HEADER]
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines() or [""]
        # A title, or Excel's "sep=;", may stand above the header.
        above = next((i for i, line in enumerate(lines) if all(w in key(line) for w in wanted)), 0)
        delimiter = max(",;\t", key=lines[above].count)
        reader = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True)
        columns = [key(name) for name in next(reader)]
        rows = [(above + reader.line_num, row) for row in reader if "".join(row).strip()]
    except (OSError, UnicodeDecodeError, csv.Error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    if not set(wanted) <= set(columns):
        raise InputError(f"{path}, line {above + 1}: the header must be {','.join(_HEADER)}")
    rules = []
    for number, row in rows:
        cells = dict(zip(columns, row, strict=False))
        label, same_day, file = (cells.get(name, "").strip() for name in wanted)
        if not (label and file) or same_day.lower() not in ("yes", "no") or label.count("*") > 1:
            raise InputError(
                f"{path}, line {number}: a rule is a label with at most one *, then yes or no, "
                "then a file's name"
            )
        pattern = re.compile("(.*)".join(map(re.escape, key(label).split("*"))))
        name = file.removeprefix("result/").removesuffix(".jsonl")
        rules.append((pattern, same_day.lower() == "yes", name))
    return rules
