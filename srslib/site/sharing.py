"""The files that the editions of a site have in common are stored once."""

import hashlib
import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from srslib.storage import bundled

_LIBRARIES = ("_static/**/*", "_sphinx_design_static/**/*")
_SCRIPTS = ("vega.js", "tex-svg-full.js", "datatables.js")
_LINK = re.compile(r'(?<=\s)((?:src|href)=")([^"?#]+)')


def pages(book: Path) -> Iterator[tuple[str, Path]]:
    """Each page with its address. Folders such as ``_static`` hold templates, not pages."""
    for path in sorted(book.rglob("*.html")):
        if not (address := path.relative_to(book).as_posix()).startswith("_"):
            yield address, path


def up(address: str) -> str:
    """The way from an edition's page to the root of the site.

    >>> up("book/index.html")
    '../../'
    """
    return "../" * (address.count("/") + 1)


def share_libraries(book: Path, site: Path) -> None:
    """Move the theme and the large scripts to a folder of the site named by their content.

    Such a folder never changes, so no later edition can break an earlier one. The book's own
    scripts and styles stay, or each edit of one would cost another copy of the theme.
    """
    ours = {book / "_static" / path.name for path in bundled("book/static").iterdir()}
    paths = {p for pattern in (*_LIBRARIES, *_SCRIPTS) for p in book.glob(pattern) if p.is_file()}
    addresses = sorted(path.relative_to(book).as_posix() for path in paths - ours)
    digest = hashlib.sha256()
    for address in addresses:
        digest.update(address.encode() + hashlib.sha256((book / address).read_bytes()).digest())
    shared = f"shared/{digest.hexdigest()[:12]}"

    draft = book.with_name("shared")
    for address in addresses:
        (draft / address).parent.mkdir(parents=True, exist_ok=True)
        (book / address).rename(draft / address)
    if addresses and not (site / shared).exists():
        (site / "shared").mkdir(exist_ok=True)
        draft.rename(site / shared)
    _relink(book, {address: f"../{shared}/{address}" for address in addresses})
    for address, page in pages(book):
        # For the scripts that load a library only when a page needs it.
        meta = f'<meta name="shared-files" content="{up(address)}{shared}/">'
        page.write_bytes(page.read_bytes().replace(b"<head>", b"<head>" + meta.encode(), 1))


def _relink(book: Path, moves: Mapping[str, str]) -> None:
    """Point the pages at files that moved. Both addresses of a move are from the book's root."""
    for address, page in pages(book):

        def relinked(link: re.Match[str], folder: str = posixpath.dirname(address)) -> str:
            target = moves.get(posixpath.normpath(posixpath.join(folder, link[2])))
            to_root = "../" * len(Path(folder).parts)
            return link[0] if target is None else link[1] + to_root + target

        page.write_bytes(_LINK.sub(relinked, page.read_bytes().decode()).encode())
