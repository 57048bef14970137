import numpy as np
import pytest

from srslib import InputError
from srslib.sources import limits
from srslib.sources.results import read_results

ONE = b'{"metrics": {"LogLoss": 0.5, "AUC": 0.75}, "user": 1, "size": 10, "parameters": [1]}'
TWO = b'{"metrics": {"LogLoss": 0.25, "AUC": NaN}, "user": 2, "size": 30, "time_ms": 4}'


@pytest.mark.parametrize(
    "content",
    [
        ONE + b"\n" + TWO + b"\n",
        ONE + b"\n" + TWO,
        b"\xef\xbb\xbf" + ONE + b"\r\n\r\n  " + TWO + b" \r\n\r\n",
        ONE + b"\n" + TWO.replace(b"NaN", b"null"),
        ONE + b"\n" + TWO.replace(b', "AUC": NaN', b""),
    ],
    ids=["clean", "no final newline", "BOM, CRLF and blanks", "null", "absent"],
)
def test_a_user_without_a_value_leaves_that_metric_alone(content):
    found = read_results("result/A.jsonl", content)
    assert found.users.tolist() == [1, 2]
    assert found.metrics["LogLoss"].tolist() == [0.5, 0.25]
    np.testing.assert_equal(found.defined("AUC"), ([0.75], [10]))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (TWO[:30], "truncated"),
        (b"<<<<<<< HEAD", "not JSON"),
        (ONE, "duplicate user 1, first on line 1"),
        (TWO.replace(b"0.25", b'"high"'), "'LogLoss' is not a number"),
        (TWO.replace(b"0.25", b"true"), "'LogLoss' is not a number"),
        (TWO.replace(b"0.25", b"Infinity"), "out of range"),
        (TWO.replace(b'"size": 30', b'"size": 0'), "size"),
        (b"[1, 2]", "not a user's result"),
        (b"[" * 100_000, "nested deeper"),
        (b"\xff\xfe", "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(InputError, match=rf"^result/A\.jsonl, line 3: .*{cause}"):
        read_results("result/A.jsonl", ONE + b"\n\n" + line + b"\n")


def test_an_lfs_pointer_is_recognised():
    with pytest.raises(InputError, match="line 1: a Git LFS pointer"):
        read_results("a.jsonl", b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n")


def test_an_overlong_line_is_refused():
    with pytest.raises(InputError, match="line 1: longer than the limit"):
        read_results("a.jsonl", b"x" * (limits.RESULT_LINE_BYTES + 1))


def test_whole_numbers_may_have_a_point_and_lines_may_end_in_cr():
    line = b'{"metrics": {"AUC": 1.0}, "user": %d.0, "size": 12.0}\r'
    results = read_results("A.jsonl", line % 1 + line % 2)
    assert (results.users.tolist(), results.sizes.tolist()) == ([1, 2], [12, 12])
    assert results.metrics["AUC"].tolist() == [1.0, 1.0]
