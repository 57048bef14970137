"""Read the parameters that a result file keeps for each user."""

import json
import sys
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from srslib.sources.results import lines_of, read_results


def read_parameters(path: str, content: bytes) -> tuple[NDArray, NDArray[np.float64]]:
    """The users who have one whole set of parameters, and a row of its values for each.

    A whole set is a list of finite numbers, of the length that is commonest in the file.
    """
    users = read_results(path, content).users  # which also refuses a damaged line
    sets = [_one_set(json.loads(line)) for line in lines_of(content) if line.strip()]
    lengths = Counter(len(values) for values in sets if values)
    length = max(lengths, key=lengths.__getitem__, default=0)
    rows = [row for row, values in enumerate(sets) if values and len(values) == length]
    return users[rows], np.array([sets[row] for row in rows], float).reshape(len(rows), length)


def _one_set(result: dict[str, object]) -> list[float]:
    """Upstream writes a list, or a list under the key of each deck or preset."""
    values = result.get("parameters")
    if isinstance(values, dict) and len(values) == 1:
        [values] = values.values()
    return values if isinstance(values, list) and all(map(_is_finite, values)) else []


def _is_finite(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) <= sys.float_info.max
