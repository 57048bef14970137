"""Whether a check passes."""

from srslib.audit.baseline import News
from srslib.audit.record import Check
from srslib.markdown import count


def reasons_to_fail(
    result: Check, changes: News | None, *, strict: bool, complete: bool
) -> list[str]:
    """With the ``changes`` since a baseline, a difference or warning counts only if it is new."""
    differing = changes.differing if changes else result.having("differs")
    warnings = changes.warnings if changes else result.warnings
    unchecked = result.counts["unchecked"]
    new = "new " if changes else ""
    reasons = {
        "no cell could be checked": unchecked == len(result.cells),
        count(len(differing), f"{new}difference"): differing,
        "coverage was lost": changes and changes.lost,
        f"{count(len(warnings), f'{new}warning')} (--strict)": strict and warnings,
        f"{count(unchecked, 'unchecked cell')} (--complete)": complete and unchecked,
    }
    return [reason for reason, applies in reasons.items() if applies]
