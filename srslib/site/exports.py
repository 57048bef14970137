"""The site's downloads, and the scripts that the figures page reads from disk."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
import nbformat

from srslib import storage
from srslib.figures import Figure, citation
from srslib.figures.model import MIME_TYPE
from srslib.records import KINDS

_SHARD = 200


def figures_of(executed: Path) -> list[Figure]:
    """The figures page hands over what it listed, so that no study runs for the exports."""
    cells = nbformat.read(executed, as_version=4).cells
    bundles = (output.get("data", {}) for cell in cells for output in cell.get("outputs", []))
    carried = next(bundle[MIME_TYPE] for bundle in bundles if MIME_TYPE in bundle)
    return msgspec.json.decode(carried, type=list[Figure])


def write(
    folder: Path, figures: list[Figure], records: Mapping[str, Path], site: str | None
) -> None:
    storage.save([citation.entry(figure, site) for figure in figures], folder / "figures.json")
    (folder / "figures.csv").write_bytes(citation.as_csv(figures, site).encode())
    for name, kind in KINDS.items():
        source = records.get(name) or storage.bundled("data") / kind.file
        if source.exists():
            storage.write_whole(folder / "records" / kind.file, source.read_bytes())

    # Scripts, because a page opened from disk may not fetch.
    def script(name: str, call: str, data: object) -> None:
        content = call.encode() + b"(" + msgspec.json.encode(data) + b");\n"
        storage.write_whole(folder / "citations" / f"{name}.js", content)

    index = {f.id: [f.title, f.origin, place // _SHARD, f.text] for place, f in enumerate(figures)}
    script("index", "figurePage.index", index)
    for number, start in enumerate(range(0, len(figures), _SHARD)):
        own = figures[start : start + _SHARD]
        texts = {f.id: [citation.text(f, site), citation.bibtex(f, site)] for f in own}
        script(str(number), "figurePage.citations", texts)
