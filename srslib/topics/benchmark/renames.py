"""What a result file that an id names is called at another commit."""

from srslib.audit.record import Record
from srslib.citing.names import slug
from srslib.records import Context
from srslib.topics.benchmark.edition import Benchmark


class Renames:
    def __init__(self, record: Record) -> None:
        self._now, self._pinned = Benchmark(record), Benchmark(Context.of().record)

    def now(self, word: str) -> str:
        """A word of an id, or the word of the file that has taken its file's place.

        That is the file with the same bytes as at the pinned commit, or else the one behind the
        row that the word's file had there, or behind a row that the word names.
        """
        if word in self._now.slug.values():
            return word
        before = [
            file for file in self._pinned.record.files if self._pinned.slug[file.name] == word
        ]
        heirs: list[str | None] = [
            file.name for old in before for file in self._now.record.files if file.blob == old.blob
        ]
        rows = [c for old in before for c in self._pinned.record.cells if c.file == old.name]
        rows += [c for c in self._now.record.cells if slug(c.model) == word and not c.same_day]
        heirs += [self._now.find(cell.model, cell.same_day) for cell in rows]
        return next((self._now.slug[name] for name in heirs if name), word)
