import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from types import FunctionType

import pytest

from srslib.audit.parts import AuditParts
from srslib.citing import chapters
from tests.conftest import ROOT

PUBLIC = [
    "srslib",
    *(
        f"srslib.{name}"
        for name in ("book", "metrics", "rescore", "schedulers", "simulation", "stats")
    ),
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "srslib").rglob("*.py")
}


def imports(code):
    """Each module and name that is imported, within functions too."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)


@pytest.mark.parametrize(
    ("module", "foreign"),
    [
        ("srslib.cli.check", "scipy pandas altair papermill sympy srslib.schedulers"),
        ("srslib.cli.history", "scipy pandas altair papermill"),
        ("srslib.audit.parts", "pandas srslib.schedulers srslib.book altair"),
        ("srslib.sources.snapshot", "srslib.stats srslib.audit"),
        ("srslib.metrics", "srslib.audit srslib.sources pandas"),
        ("srslib.schedulers", "srslib.audit srslib.sources"),
        ("srslib.book", "srslib.report srslib.site srslib.cli papermill altair"),
        ("srslib.cli.diff", "srslib.book srslib.site papermill"),
    ],
)
def test_a_module_imports_only_what_it_uses(module, foreign):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert module in loaded
    assert not set(foreign.split()) & set(loaded)


def test_no_imports_form_a_cycle():
    graph = {
        module: {
            f"{source}.{name}" if f"{source}.{name}" in MODULES else source
            for source, name in imports(path.read_text(encoding="utf-8"))
            if name != "__version__"
        }
        for module, path in MODULES.items()
    }
    assert set(TopologicalSorter(graph).static_order()) >= set(MODULES)  # a cycle raises
    pages = {
        other for module in graph if module.startswith("srslib.book") for other in graph[module]
    }
    assert not [module for module in pages if module.startswith("srslib.report")]


@pytest.mark.parametrize("name", chapters.book())
def test_a_notebook_uses_only_public_names(name):
    code = chapters.book()[name].code
    for module, imported in imports(code):
        assert not module.startswith("IPython")
        if module.startswith("srslib"):
            assert module in (*PUBLIC, "srslib.book.plots")
            assert imported in (None, *import_module(module).__all__)
    attributes = {n.attr for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Attribute)}
    private = {word for word in attributes if word.startswith("_") and not word.endswith("__")}
    assert private | (attributes & {"record"}) <= {"_asdict"}
    assert not set(re.findall(r"\baudit\.(\w+)\b", code)) & set(vars(AuditParts))


def test_the_book_has_no_python_module_and_every_notebook_is_in_it():
    assert not list((ROOT / "book").rglob("*.py"))
    assert {path.stem for path in (ROOT / "book").glob("*.ipynb")} == set(chapters.book())


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_function_and_class_is_documented(module):
    package = import_module(module)
    things = (getattr(package, name) for name in package.__all__)
    assert [
        thing for thing in things if isinstance(thing, type | FunctionType) and not thing.__doc__
    ] == []
