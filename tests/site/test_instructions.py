"""What the pages tell a reader to type works as printed."""

import re
import shlex
import subprocess
from importlib import import_module

import pytest

from srslib.sources.provenance import UPSTREAM
from tests.site.pages import LIBRARY, prose, soup
from tests.test_layers import PUBLIC


@pytest.fixture
def upstream(bundle, tmp_path, monkeypatch):
    """Git reads a local clone where it is asked for the benchmark on GitHub."""
    clone = tmp_path / "upstream"
    subprocess.run(["git", "clone", "-q", "--bare", bundle, clone], check=True)
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{clone.as_uri()}.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", UPSTREAM)
    monkeypatch.chdir(tmp_path)


def blocks(site, name):
    printed = soup(site / f"book/{name}.html").select(".highlight pre:not(.cell_input *)")
    return [pre.get_text() for pre in printed]


def test_every_example_of_the_library_runs_and_prints_what_it_says(site, upstream, capsys):
    printed = [block for page in LIBRARY for block in blocks(site, page)]
    examples = [block for block in printed if "Streak" not in block]  # it needs a reader's files
    assert len(examples) >= 14
    for example in examples:
        exec(example, {})
        said = re.findall(r"(?m)^# (.*)", example)
        assert said
        assert [line.rstrip() for line in capsys.readouterr().out.splitlines()] == said, example


def test_the_librarys_pages_list_every_public_name(site):
    pages = [soup(site / f"book/{page}.html").article for page in LIBRARY]
    entries = {entry["id"] for page in pages for entry in page.select("dt[id]")}
    mentioned = {code.text for page in pages for code in page.select("section > p code")}
    modules = [*PUBLIC, "srslib.book.plots"]
    for module in modules:
        for name in import_module(module).__all__:
            path = f"{module}.{name}"
            is_constant = not callable(getattr(import_module(module), name)) or name == "Better"
            assert path in entries or path in modules or (is_constant and name in mentioned), path
    step, study = (
        pages[1].find(id=f"srslib.{name}").find_next("dd")
        for name in ("book.Chapter.step", "simulation.study")
    )
    assert (step.text.strip().count(". "), len(step("p"))) == (0, 1)
    assert "Parameters" in study.text
    assert not re.findall("Alias for field|Type:", " ".join(page.text for page in pages))


def test_the_commands_for_a_paper_work_in_turn(site, upstream, cli, tmp_path):
    (commands,) = blocks(site, "figures")
    (tmp_path / "paper.tex").write_text(
        "\\input{figures}\nSM-2 has \\srsfig{result.sm2.log-loss.mean}"
    )
    for line in commands.splitlines():
        command, _, target = line.partition(" > ")
        done = cli(*shlex.split(command)[1:])
        assert done.status == 0, line
        if target:
            (tmp_path / target).write_text(done.out, encoding="utf-8")
    assert "5 of 5" in done.out


def test_the_rerun_page_has_this_editions_command_and_the_projects_address(site, sourced_site):
    command = "srslib build --commit 399354168d2924898b49babdc6104a33948c76b0"
    assert f"{command} --history --sm17-commit bf05a10" in prose(site, "rerun")
    assert f"{command} --sm17-commit bf05a10" in prose(sourced_site, "rerun")
    assert "pip install git+https://example.org/audit" in prose(sourced_site, "rerun")
    assert "example.org" not in prose(site, "rerun")
