"""A group's own result files: no README, and learners with names."""

import pytest


@pytest.fixture(params=["result", "."])
def folder(bench, request):
    (bench.folder / "README.md").unlink()
    for name in ("FSRS-5", "AVG", "SM2"):
        order = -1 if name == "AVG" else 1
        bench.edit_users(
            name, lambda us, o=order: [u | {"user": f"é {u['user']}"} for u in us[::o]]
        )
        bench.path(name).rename(bench.folder / request.param / f"{name}.jsonl")
    return bench.folder


def test_compare_pairs_them_by_name(cli, bench, folder):
    for _ in ("cold", "from the cache"):
        report = cli("compare", "FSRS-5", "AVG", "--source", folder, "--format", "json").json()
        ours, theirs = (bench.columns[name][0]["LogLoss"] for name in ("FSRS-5", "AVG"))
        assert (report["shared_users"], report["metrics"][0]["wins"]) == (60, (ours < theirs).sum())
    assert cli("compare", "SM-2", "AVG", "--source", folder).status == 0
    assert "Did you mean AVG" in cli("compare", "AVGG", "SM2", "--source", folder).err


def test_table_gives_each_a_row(cli, folder):
    for _ in ("cold", "from the cache"):
        done = cli("table", "--source", folder, "--add", "SM2=Old")
        header, _, *body = done.out.splitlines()[2:]
        assert (done.status, done.err) == (0, "")
        assert header.startswith("| Model | Log loss↓ |")
        assert [row.split(" | ")[0] for row in body] == ["| **FSRS-5**", "| AVG", "| Old"]
        assert body[2].startswith("| Old | 0.700±0.012 |")
    assert "there is no README.md" in cli("check", "--source", folder).err


def test_a_partial_file_gets_no_row_and_a_damaged_one_is_refused(cli, bench):
    (bench.folder / "README.md").unlink()
    bench.model("Trial", 0.1, sizes=bench.sizes[:20])
    done = cli("table", "--source", bench.folder)
    assert ("Trial" in done.out, "No row for Trial" in done.err) == (False, True)
    bench.path("Trial").write_text("{")
    assert cli("table", "--source", bench.folder).status == 2


def test_a_number_written_as_text_is_that_number(cli, bench):
    bench.edit_users("AVG", lambda users: [user | {"user": str(user["user"])} for user in users])
    assert bench.check().counts == {"reproduced": 18}
    bench.edit_users("AVG", lambda users: [users[0] | {"user": "first"}, *users[1:]])
    assert "On the 59 users" in cli("compare", "AVG", "SM2", "--source", bench.folder).out
