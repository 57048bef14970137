"""A published site: a folder for each audited commit, in which no address is ever lost."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable
from itertools import count
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct, field, structs

from srslib import storage
from srslib.audit import record as records
from srslib.errors import InputError
from srslib.records import KINDS
from srslib.site import folders, listing, sharing

FORMAT_VERSION = 1


class Edition(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    commit: str
    date: str
    time: str | None = None
    """The commit's, in UTC."""
    reproduced: int
    differing: int
    unchecked: int
    earlier: list[str] = field(default_factory=list)
    """The folders of earlier builds of this commit that are kept, oldest first."""
    moved: dict[str, str] = field(default_factory=dict)
    """Each published address that this build lacks, and which of those folders has it."""

    @property
    def folder(self) -> str:
        return self.commit[:7]

    @property
    def when(self) -> str:
        return f"{self.time[:10]} {self.time[11:16]} UTC" if self.time else self.date

    def precedes(self, other: "Edition") -> bool:
        """Whether this commit is known to be the older."""
        return self.time < other.time if self.time and other.time else self.date < other.date

    @classmethod
    def of(cls, record: records.Record) -> "Edition":
        place, counts = record.provenance, record.counts
        if not (place.commit and place.commit.isalnum()) or place.edited:
            raise InputError(f"{place.source}: only a commit can be published. Give --commit.")
        return cls(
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


def check_site(site: Path) -> None:
    root = site / "index.html"
    if root.exists() and listing.GENERATOR.encode() not in root.read_bytes():
        raise InputError(f"{root}: srslib did not write this page. Publish into another folder.")


def published_history(site: Path, record: records.Record) -> records.History | None:
    """The history that the site already has for these very files."""
    path = site / Edition.of(record).folder / "records" / KINDS["record"].file
    if not path.exists():
        return None

    def basis(one: records.Record) -> object:
        return one.readme_blob, [file.blob for file in one.files], one.counts

    published = records.load(path)
    return published.history if basis(published) == basis(record) else None


def add(
    site: Path,
    edition: Edition,
    html: Path,
    time_of: Callable[[str], str | None] = lambda commit: None,
) -> Edition:
    """Copy a built book into the site. ``time_of`` dates the editions that have no time yet."""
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
        for name in ("figures.json", "figures.csv"):
            if not (target / name).exists():  # figures.zip has both, at a tenth of the size
                (book / name).unlink()
        if before:
            edition = _succeed(before, target, edition, book)
        storage.save(edition, book / "edition.json")
        folders.swap(book, target)

        editions = list((known | {edition.folder: edition}).values())
        for one in editions:
            if one.time is None and (time := time_of(one.commit)):
                one.time = time
                storage.save(one, site / one.folder / "edition.json")
        editions.sort(key=lambda one: (one.time or one.date, one.commit), reverse=True)
        listing.write(site, editions)
        for folder in (name for one in editions for name in (one.folder, *one.earlier)):
            listing.add_bars(site / folder)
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
            listing.redirect(book, address, folder)
    return structs.replace(edition, time=edition.time or before.time, earlier=earlier, moved=moved)


def _contents(book: Path) -> dict[str, str]:
    """The address of each page, and that of each figure with the number that it shows."""
    path = book / "figures.json"
    try:
        source = path if path.exists() else zipfile.Path(book / "figures.zip", path.name)
        figures = msgspec.json.decode(source.read_bytes(), type=list[_Figure])
    except (msgspec.DecodeError, zipfile.BadZipFile) as error:
        raise InputError(f"{book}: its list of figures is damaged: {error}") from error
    pages = {address: "" for address, _ in sharing.pages(book)}
    return pages | {f"book/figures.html#{figure.id}": figure.text for figure in figures}
