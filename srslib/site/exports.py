"""The site's downloads, and the scripts that the figures page reads from disk."""

import base64
import gzip
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec

from srslib import storage
from srslib.citing import citation, search
from srslib.citing.model import Figure
from srslib.records import KINDS

_SHARD = 400


def write(
    folder: Path, figures: list[Figure], records: Mapping[str, Path], site: str | None
) -> None:
    lists = {
        "figures.json": storage.dumps([citation.entry(figure, site) for figure in figures]),
        "figures.csv": citation.as_csv(figures, site),
    }
    with ZipFile(folder / "figures.zip", "w") as archive:
        for name, content in lists.items():
            (folder / name).write_bytes(content)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # undated, so always the same
    for name, kind in KINDS.items():
        source = records.get(name) or storage.bundled("data") / kind.file
        if source.exists():
            storage.write_whole(folder / "records" / kind.file, source.read_bytes())

    index = [
        [f.id, f.title, f.text, f.origin, f.caveats, place // _SHARD]
        for place, f in enumerate(figures)
    ]
    language = {
        "spellings": search.SPELLINGS,
        "word": search.WORD,
        "fillers": search.FILLERS,
        "usual": search.USUAL,
    }
    write_data(folder, "figures", {"figures": index, "language": language})
    for number, start in enumerate(range(0, len(figures), _SHARD)):
        shard = figures[start : start + _SHARD]
        texts = {f.id: [citation.text(f, site), citation.bibtex(f, site)] for f in shard}
        write_data(folder, f"citations-{number}", texts)


def write_data(site: Path, name: str, data: object) -> None:
    """For ``book.data(name)`` in book/static/book.js. It is a script, because a page opened from
    disk may not fetch, and compressed, because a published site keeps every edition."""
    packed = base64.b64encode(gzip.compress(msgspec.json.encode(data), 6, mtime=0)).decode()
    storage.write_whole(site / "data" / f"{name}.js", f'book.packed["{name}"]="{packed}";'.encode())
