"""How large an input may be. Each limit is many times what the benchmark needs."""

from srslib.errors import InputError

MB = 1024 * 1024
RESULT_BYTES = 1024 * MB
RESULT_LINE_BYTES = 16 * MB
NESTING = 200
USER_ID_CHARACTERS = 200
README_BYTES = 1 * MB
README_LINE_CHARACTERS = 20_000


def check_size(path: str, size: int) -> None:
    limit = README_BYTES if path.endswith(".md") else RESULT_BYTES
    if size > limit:
        raise InputError(f"{path}: {size:,} bytes is over the limit of {limit // MB:,} MB")


def refuse_lfs_pointer(path: str, content: bytes) -> None:
    if b"version https://git-lfs" in content[:40]:
        raise InputError(
            f"{path}, line 1: a Git LFS pointer stands in place of the file. "
            "Run `git lfs pull` in a clone, and give that clone as the source with no --commit."
        )
