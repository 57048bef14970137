"""Names that people spell in several ways."""

import re
from functools import lru_cache


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without what varies in its spelling: case, spaces and punctuation.

    >>> key("FSRS v3") == key("FSRSv3"), key("RMSE (bins)↓")
    (True, 'rmsebins')
    """
    return re.sub(r"[^\w+*]|_", "", name.casefold())
