"""The site's downloads, and the scripts that the figures page reads from disk."""

from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from srslib import storage
from srslib.citing import catalogue, citation, search
from srslib.citing.chapters import Findings
from srslib.citing.model import Figure
from srslib.records import KINDS, stored_path
from srslib.site.packing import write_data

_SHARD = 400
_LEAD = "CLICKEDFORM"
"""Where book/static/figures-page.js puts the form of the number that the reader clicked."""
_ROOT = "SITEROOT"
"""Where it puts the site's address, if the build was not told it."""


def write(
    folder: Path, findings: list[Findings], records: Mapping[str, Path], site: str | None
) -> None:
    figures = list(catalogue.all_figures(findings).values())
    claims = [claim for chapter in findings for claim in chapter.claims]
    lists = {
        "figures.json": storage.dumps([citation.entry(figure, site) for figure in figures]),
        "figures.csv": citation.as_csv(figures, site),
    }
    with ZipFile(folder / "figures.zip", "w") as archive:
        for name, content in lists.items():
            (folder / name).write_bytes(content)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # undated, so always the same
    for name, kind in KINDS.items():
        source = records.get(name) or stored_path(name)
        if source.exists():
            storage.write_whole(folder / "records" / kind.file, source.read_bytes())

    rows = [
        [f.title, f.text, f.origin, f.caveats, citation.subject(f), f.retired, place // _SHARD]
        for place, f in enumerate(figures)
    ]
    headlines = [figure.id for figure in figures if figure.headline]
    index = search.index(figures, claims)
    write_data(folder, "figures", {"rows": rows, "headlines": headlines, "index": index})
    for number, start in enumerate(range(0, len(figures), _SHARD)):
        shard = figures[start : start + _SHARD]
        citations = {figure.id: _for_page(figure, site) for figure in shard}
        write_data(folder, f"citations-{number}", citations)


def _for_page(figure: Figure, site: str | None) -> dict[str, object]:
    """The numbers let the page check the form of the figure that a link claims to have shown."""
    low, high = figure.low, figure.high
    forms = {name: write(figure, site or _ROOT, _LEAD) for name, write in citation.FORMATS.items()}
    return forms | {
        "value": figure.value,
        "margin": None if low is None or high is None else (high - low) / 2,
        "count": citation.count_of(figure),
        "cell": figure.cell,
        "heir": figure.replaced_by,
    }
