import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("module", "foreign"),
    [
        ("srslib.cli.check", "scipy pandas altair papermill sympy srslib.schedulers"),
        ("srslib.cli.history", "scipy pandas altair papermill"),
        ("srslib.audit.run", "srslib.schedulers srslib.topics altair"),
        ("srslib.sources.snapshot", "srslib.stats srslib.audit"),
        ("srslib.metrics", "srslib.audit srslib.sources pandas"),
        ("srslib.schedulers", "srslib.audit srslib.sources"),
        ("srslib.book.plots", "srslib.sources srslib.stats.bootstrap papermill"),
    ],
)
def test_a_module_imports_only_what_it_uses(module, foreign):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert module in loaded
    assert not set(foreign.split()) & set(loaded)
