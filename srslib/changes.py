"""What changed between two audited commits, the chapters' verdicts included."""

from msgspec import structs

from srslib.api import Audit
from srslib.audit import diff
from srslib.citing.catalogue import Catalogue
from srslib.errors import InputError


def changes(old: Audit, new: Audit, *, claims: bool = True) -> diff.Diff:
    """Comparing ``claims`` runs every chapter that depends on the commit, at both."""
    for audit in (old, new):
        try:
            audit.tables()
        except InputError as error:
            raise InputError(f"at {audit.provenance.where}, {error}") from error
    changed = diff.compare(old.outline, old.loaded_files, new.outline, new.loaded_files)
    if not claims:
        return changed
    before, after = (Catalogue(audit.notebook_parameters()).claims() for audit in (old, new))
    was = {claim.id: claim.verdict for claim in before}
    verdicts = [
        diff.VerdictChange(claim.id, claim.statement, was[claim.id], claim.verdict)
        for claim in after
        if was.get(claim.id, claim.verdict) != claim.verdict
    ]
    return structs.replace(changed, claims=verdicts, claims_compared=True)
