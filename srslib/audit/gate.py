"""Whether a check passes."""

from srslib.audit.baseline import News
from srslib.audit.record import Check
from srslib.markdown import count


def reasons_to_fail(
    result: Check, changes: News | None, *, strict: bool = False, complete: bool = False
) -> list[str]:
    """With the ``changes`` since a baseline, only what is new counts."""
    differing = changes.differing if changes else result.having("differs")
    problems = changes.warnings if changes else result.warnings
    faults = sum(problem.fault for problem in problems)
    warnings, unchecked = len(problems) - faults, result.counts["unchecked"]
    new = "new " if changes else ""
    reasons = {
        "no cell could be checked": unchecked == len(result.cells),
        count(len(differing), f"{new}difference"): differing,
        count(faults, f"{new}fault"): faults,
        "coverage was lost": changes and changes.lost,
        f"{count(warnings, f'{new}warning')} (--strict)": strict and warnings,
        f"{count(unchecked, 'unchecked cell')} (--complete)": complete and unchecked,
    }
    return [reason for reason, applies in reasons.items() if applies]
