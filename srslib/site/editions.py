"""A published site: a folder for each audited commit, in which no address is ever lost."""

import shutil
import tempfile
import zipfile
from itertools import count
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct, structs

from srslib import storage
from srslib.audit import consistency
from srslib.audit import record as records
from srslib.errors import InputError
from srslib.records import KINDS
from srslib.site import downloads, folders, listing, redirects, sharing
from srslib.site.listing import FORMAT_VERSION, Edition

_DOWNLOADS = ("notebooks/*", "records/*")


def edition_of(record: records.Record) -> Edition:
    place, counts = record.provenance, record.counts
    if not (place.commit and place.commit.isalnum()) or place.edited:
        raise InputError(f"{place.source}: only a commit can be published. Give --commit.")
    return Edition(
        commit=place.commit,
        date=place.date or "",
        time=place.time,
        reproduced=counts["reproduced"],
        differing=counts["differs"],
        unchecked=counts["unchecked"],
    )


class _Figure(Struct):
    id: str
    text: str
    retired: bool = False


def check_site(site: Path) -> None:
    root = site / "index.html"
    if root.exists() and listing.GENERATOR.encode() not in root.read_bytes():
        raise InputError(f"{root}: srslib did not write this page. Publish into another folder.")


def published_history(site: Path, record: records.Record) -> records.History | None:
    """The history that the site already has for these very files."""
    path = site / edition_of(record).folder / "records" / KINDS["record"].file
    if not path.exists():
        return None

    def basis(audit: records.Record) -> object:
        return audit.readme_blob, [file.blob for file in audit.files], audit.counts

    published = consistency.load(path)
    return published.history if basis(published) == basis(record) else None


def add(site: Path, edition: Edition, html: Path) -> Edition:
    """Copy a built book into the site. No other edition's files change."""
    site.mkdir(parents=True, exist_ok=True)
    target = site / edition.folder
    with FileLock(site / ".lock"), tempfile.TemporaryDirectory(dir=site, prefix=".") as scratch:
        check_site(site)
        folders.recover(target)
        known = _editions(site)
        before = known.get(edition.folder)
        if target.exists() and (before is None or before.commit != edition.commit):
            raise InputError(f"{target}: this folder holds something other than {edition.commit}")
        book = Path(shutil.copytree(html, Path(scratch, "book")))
        sharing.share_libraries(book, site)
        downloads.share_records(book)
        for name in ("figures.json", "figures.csv"):
            if not (target / name).exists():  # figures.zip has both, at a tenth of the size
                (book / name).unlink()
        if before:
            edition = _succeed(before, target, edition, book)
        listing.add_bars(book)
        storage.save(edition, book / "edition.json")
        editions = list((known | {edition.folder: edition}).values())
        editions.sort(key=lambda other: (other.time or other.date, other.commit), reverse=True)
        # Read before the swap, so that a damaged edition fails the run with nothing changed.
        values = {edition.folder: _values(book)} | {
            name: _values(site / name)
            for name in known.keys() - {edition.folder}
            if not listing.values_path(site, name).exists()
        }
        folders.swap(book, target)
        for name, shown in values.items():
            listing.write_values(site, name, shown)
        listing.write(site, editions)
        (site / ".nojekyll").touch()
    return edition


def _editions(site: Path) -> dict[str, Edition]:
    paths = site.glob("[!.]*/edition.json")
    return {path.parent.name: storage.load(path, Edition, FORMAT_VERSION) for path in paths}


def _succeed(before: Edition, published: Path, edition: Edition, book: Path) -> Edition:
    """Keep a copy of the published build if the new one lacks or changes anything of it."""
    old, new = _contents(published), _contents(book)
    old = {address: shown for address, shown in old.items() if address not in before.moved}
    earlier, moved = list(before.earlier), dict(before.moved)
    if not old.items() <= new.items():
        names = (f"{edition.folder}-{number}" for number in count(1))
        keeper = next(name for name in names if not published.with_name(name).exists())
        copy = Path(shutil.copytree(published, book.with_name("earlier")))
        (copy / "edition.json").unlink()
        copy.rename(published.with_name(keeper))
        earlier.append(keeper)
        moved |= dict.fromkeys(old, keeper)
    moved = {address: folder for address, folder in moved.items() if address not in new}
    for address, folder in moved.items():
        if address.endswith(".html"):
            kept = f"{sharing.up(address)}{folder}/{address}"
            redirects.write(book / address, kept, "an earlier build of this edition", {})
    for download in (path for pattern in _DOWNLOADS for path in published.glob(pattern)):
        if not (place := book / download.relative_to(published)).exists():
            storage.write_whole(place, download.read_bytes())
    return structs.replace(edition, time=edition.time or before.time, earlier=earlier, moved=moved)


def _contents(book: Path) -> dict[str, str]:
    """The address of each page and place in one, and of each figure with the number it shows."""
    contents: dict[str, str] = {}
    for address, page in sharing.pages(book):
        places = [f"{address}#{anchor}" for anchor in redirects.anchors_of(page)]
        contents |= dict.fromkeys([address, *places], "")
    figures = _figures(book)
    return contents | {f"book/figures.html#{figure.id}": figure.text for figure in figures}


def _values(book: Path) -> dict[str, str]:
    """What each figure is at the book's commit, of which a retired one says nothing."""
    return {figure.id: figure.text for figure in _figures(book) if not figure.retired}


def _figures(book: Path) -> list[_Figure]:
    path = book / "figures.json"
    try:
        source = path if path.exists() else zipfile.Path(book / "figures.zip", path.name)
        return msgspec.json.decode(source.read_bytes(), type=list[_Figure])
    except (msgspec.DecodeError, zipfile.BadZipFile) as error:
        raise InputError(f"{book}: its list of figures is damaged: {error}") from error
