"""The book's notebooks, and what each of them finds.

A chapter's findings are taken from ``data/catalogue/`` while its code and its inputs are the stored
ones, then from the cache, and otherwise by running its cells in this process.
"""

import functools
import hashlib
import linecache
import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec import Struct, field

from srslib import storage
from srslib.audit.cache import Cache, code_key
from srslib.citing.claims import Claim
from srslib.citing.model import Figure
from srslib.errors import BuildError, InputError
from srslib.records import KINDS
from srslib.sources.provenance import SM17_UPSTREAM, UPSTREAM
from srslib.sources.snapshot import Source
from srslib.steps import Step

Parameters = Mapping[str, Any]
INPUTS = (
    *("source", "commit", "sm17_source", "sm17_commit", "reviews", "timezone", "day_start"),
    *(f"{kind}_path" for kind in (*KINDS, "learners", "protocol")),
)
"""The parameters that choose a chapter's data. It hands them on to the chapters that it reads."""
_REPOSITORIES = {"record": (UPSTREAM, ".jsonl"), "sm17": (SM17_UPSTREAM, ".json")}
BUILD = "SRSLIB_FINDINGS"
"""In a build's kernels, this variable names the folder where chapters leave their findings."""
OUTPUTS: ContextVar[list[object] | None] = ContextVar("outputs", default=None)
"""While a chapter runs in this process, what it shows is collected here."""


class Findings(Struct, omit_defaults=True):
    """All that one run of a chapter declared."""

    chapter: str
    code: str = ""
    """The :attr:`Notebook.digest` of what ran."""
    figures: list[Figure] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    steps: dict[str, dict[str, Step]] = field(default_factory=dict)
    """The tables that it computed from a source, by the kind of record that they go into."""


_CACHE = Cache("findings", Findings)


class Notebook:
    """What can be told of a notebook without running it."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        try:
            cells = msgspec.json.decode(path.read_bytes())["cells"]
        except msgspec.DecodeError as error:
            raise BuildError(f"{path.name} is not a notebook: {error}") from error
        self.cells = [
            ("".join(cell["source"]), "parameters" in cell["metadata"].get("tags", []))
            for cell in cells
            if cell["cell_type"] == "code"
        ]
        self.code = "\n".join(source for source, _ in self.cells)
        declared = "\n".join(source for source, is_parameters in self.cells if is_parameters)
        self.parameters = re.findall(r"(?m)^(\w+) *=", declared)

    def calls(self, method: str) -> bool:
        return bool(re.search(rf"\bchapter\.{method}\b", self.code))

    @property
    def has_findings(self) -> bool:
        return any(map(self.calls, ("figure", "figures", "claim", "step")))

    @functools.cached_property
    def reads(self) -> list[str]:
        """The chapters whose figures it reads."""
        if self.calls("read_all"):
            return declaring()
        calls = re.findall(r"\bchapter\.read\(([^)]*)\)", self.code)
        return re.findall(r"""["']([^"']+)["']""", " ".join(calls))

    @functools.cached_property
    def digest(self) -> str:
        """Of its code, and of the code of the chapters that it reads."""
        others = "".join(book()[name].digest for name in self.reads)
        return hashlib.sha256((self.code + others).encode()).hexdigest()[:16]

    def given(self, parameters: Parameters) -> dict[str, Any]:
        """Those of some parameters that it declares, and that are set."""
        return {n: parameters[n] for n in self.parameters if parameters.get(n) is not None}


def table_of_contents() -> dict[str, Any]:
    return yaml.safe_load(storage.bundled("_toc.yml").read_text(encoding="utf-8"))


@functools.cache
def book() -> dict[str, Notebook]:
    """The notebooks by name, in the book's order."""
    toc = table_of_contents()
    pages = [toc["root"], *(page["file"] for part in toc["parts"] for page in part["chapters"])]
    paths = (storage.bundled(f"{page}.ipynb") for page in pages)
    return {path.stem: Notebook(path) for path in paths if path.exists()}


def declaring() -> list[str]:
    """The chapters that declare a step, a figure or a claim, and so make up the catalogue."""
    return [name for name, notebook in book().items() if notebook.has_findings]


def stored_path(name: str) -> Path:
    return storage.bundled("data") / "catalogue" / f"{name}.json"


@functools.cache
def stored(name: str) -> Findings:
    """What a chapter found in the stored records, when the catalogue was last written."""
    return read(stored_path(name)) or Findings(name)


def read(path: Path) -> Findings | None:
    return msgspec.json.decode(path.read_bytes(), type=Findings) if path.exists() else None


def findings(name: str, parameters: Parameters) -> Findings:
    """What a chapter finds in the data that the parameters choose."""
    notebook = book()[name]
    if (folder := os.environ.get(BUILD)) and (built := read(Path(folder, f"{name}.json"))):
        return built
    given = notebook.given(parameters)
    if not given and stored(name).code == notebook.digest:
        return stored(name)
    key = code_key(notebook.digest, identity(given))
    if (result := _CACHE.get(key)) is None:
        if OUTPUTS.get() is None and sys.stderr.isatty():
            print(f"Running the chapter {name}", file=sys.stderr, flush=True)
        result = run(notebook, given)[0]
        _CACHE.put(key, result)
    return result


def with_steps(records: Mapping[str, Any], findings: Iterable[Findings]) -> dict[str, Any]:
    """Records by kind, with the tables that some chapters computed for them."""
    completed = dict(records)
    for chapter in findings:
        for kind, steps in chapter.steps.items():
            merged = dict(sorted((completed[kind].steps | steps).items()))
            completed[kind] = msgspec.structs.replace(completed[kind], steps=merged)
    return completed


def identity(parameters: Parameters) -> list[object]:
    """The parameters, with the content of each file and source in place of its address."""
    parts: list[object] = []
    for name, value in parameters.items():
        is_file = name.endswith("_path") or name == "reviews"
        if is_file and Path(value).is_file():
            value = Path(value).name * (name == "reviews"), _digest_of(Path(value))
        parts.append((name, value))
    for kind, (upstream, suffix) in _REPOSITORIES.items():
        source, commit = parameters.get(KINDS[kind].source), parameters.get(KINDS[kind].commit)
        if source is not None or commit is not None:
            snapshot = Source(str(source or upstream), suffix).snapshot(commit)
            parts.append((snapshot.provenance, snapshot.blobs))
    return parts


def _digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def run(notebook: Notebook, parameters: Parameters) -> tuple[Findings, list[object]]:
    """Run a notebook's cells here, with no kernel. Returns its findings and what it showed."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    outputs: list[object] = []
    token = OUTPUTS.set(outputs)
    try:
        for source, is_parameters in notebook.cells:
            # Tracebacks, and a step's fingerprint, find a cell's source as they do in IPython.
            name = f"<{notebook.name} {cell_anchor(source)}>"
            linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
            exec(compile(source, name, "exec"), namespace)
            if is_parameters:
                namespace |= parameters
    except (InputError, BuildError):
        raise
    except Exception as error:
        raise BuildError(f"{notebook.path.name} failed in {name}: {error!r}") from error
    finally:
        OUTPUTS.reset(token)
    return declared_in(namespace, notebook), outputs


def declared_in(namespace: Mapping[str, Any], notebook: Notebook) -> Findings:
    """The findings of the ``chapter`` that a notebook's run left behind."""
    chapter = namespace.get("chapter")
    result = chapter.findings() if chapter else Findings(notebook.name)
    if result.chapter != notebook.name:
        raise BuildError(f"{notebook.path.name} calls itself Chapter({result.chapter!r}, …)")
    result.code = notebook.digest
    return result


def hand_over(namespace: Mapping[str, Any], path: str) -> None:
    """The last act of a notebook in a build's kernel."""
    notebook = Notebook(Path(path))
    target = Path(os.environ[BUILD], f"{notebook.name}.json")
    storage.save(declared_in(namespace, notebook), target)


def cell_anchor(source: str) -> str:
    """A code cell's id on its page. A running cell knows its source, and not its place."""
    return f"cell-{hashlib.sha256(source.strip().encode()).hexdigest()[:8]}"
