from tests.conftest import SM17_COMMIT, Page


def test_the_stored_edition():
    page = Page("rerun")
    command = "srslib build --commit 399354168d2924898b49babdc6104a33948c76b0"
    assert f"{command} --history --sm17-commit {SM17_COMMIT}" in page.text
    assert "python -m pip install ." in page.text


def test_a_source_and_its_commit_are_in_the_command(bench):
    commit = bench.commit()
    page = Page("rerun", source=bench.folder, commit=commit, project_url="https://example.org/a")
    assert f"srslib build --source=bench --commit {commit}" in page.text
    assert "--history" not in page.text
    assert "pip install git+https://example.org/a" in page.text
