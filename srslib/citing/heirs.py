"""Follow a figure's id to a commit at which its result file has another name."""

from srslib.audit.parts import AuditParts
from srslib.citing.names import slug, slugs


def file_words(audit: AuditParts) -> dict[str, str]:
    """Each file's word in a figure's id."""
    return slugs(file.name for file in audit.outline.files)


def heir(audit: AuditParts, word: str) -> str:
    """A word of an id, or the word of the file that has taken its file's place.

    That is the file with the same bytes as at the pinned commit, or else the one behind the
    row that the word's file had there, or behind a row that the word names.
    """
    words, now = file_words(audit), audit.outline
    if word in words.values():
        return word
    pinned = AuditParts(None)
    pinned_words = file_words(pinned)
    before = [file for file in pinned.outline.files if pinned_words[file.name] == word]
    same_bytes = [file for old in before for file in now.files if file.blob == old.blob]
    rows = [cell for old in before for cell in pinned.outline.cells if cell.file == old.name]
    rows += [cell for cell in now.cells if slug(cell.model) == word and not cell.same_day]
    same_row = [audit.models.find(cell.model, cell.same_day) for cell in rows]
    return next((words[file.name] for file in [*same_bytes, *same_row] if file), word)
