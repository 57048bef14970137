"""The models that have a name. Where the benchmark has the model, it is that of its file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from traceback import extract_tb

import numpy as np

from srslib.arrays import Floats
from srslib.errors import InputError, ModelError
from srslib.schedulers.anki import BenchmarkAnki
from srslib.schedulers.average import Average, MovingAverage
from srslib.schedulers.base import HARD, Model
from srslib.schedulers.converter import Calibrated
from srslib.schedulers.fsrs import FSRS5, FSRS5_PUBLISHED_DEFAULTS, FSRS6
from srslib.schedulers.fsrs_fitted import BenchmarkFSRSrs, FittedFSRS
from srslib.schedulers.sm2 import SM2


class BenchmarkSM2(SM2):
    def recall(self, state: Floats, elapsed: Floats) -> Floats:
        """The converter in upstream's order of operations, whose rounding decides AUC's ties."""
        return np.exp(np.log(self.recall_when_due) * elapsed / self.interval(state))


class SameDaySM2(BenchmarkSM2):
    sees_same_day = True


class EarlyFSRS6(FSRS6):
    """As upstream first had it: Hard, like Again, can lower stability on the same day."""

    sure_growth_from = HARD + 1


MODELS: dict[str, Model] = {
    "SM2": BenchmarkSM2(),
    "SM2-short": SameDaySM2(),
    "SM2-calibrated": Calibrated(SM2()),
    "AVG": Average(),
    "MOVING-AVG": MovingAverage(),
    "FSRS-5-dry-run": FSRS5(),
    "FSRS-5-dry-run-published": FSRS5(parameters=FSRS5_PUBLISHED_DEFAULTS),
    "FSRS-6-default": FSRS6(),
    "FSRS-6-default-short": FSRS6(),
    "FSRS-6-default-early": EarlyFSRS6(),
    "FSRS-6-fitted": FittedFSRS(),
    "FSRS-rs-short": BenchmarkFSRSrs(),
    "Anki-dry-run": BenchmarkAnki(swapped=True),
    "Anki-default": BenchmarkAnki(),
    "Anki-calibrated": Calibrated(BenchmarkAnki()),
}
OPTIMISED = ("FSRS-6-fitted", "FSRS-rs-short")
"""Their numbers depend on the version of ``fsrs-rs-python``."""

Models = str | Model | Iterable[str | Model] | Mapping[str, str | Model]

_IMPORT = re.compile(r"\w+(\.\w+)*:\w+(\.\w+)*")


def named(models: Models) -> dict[str, str | Model]:
    """Each model under its own name, its class's, or the one before ``=``. Nothing is imported.

    >>> named(["SM2", "mine:Mine", "Other=mine:Mine", "SM2"])
    {'SM2': 'SM2', 'Mine': 'mine:Mine', 'Other': 'mine:Mine'}
    """
    if isinstance(models, Mapping):
        pairs = list(models.items())
    elif isinstance(models, Iterable) and not isinstance(models, str):
        pairs = [_with_name(model) for model in models]
    else:
        pairs = [_with_name(models)]
    by_name: dict[str, str | Model] = {}
    for name, model in pairs:
        if by_name.setdefault(name, model) != model:
            raise InputError(
                f"two models are called {name}. Name them, as in NAME=package.module:Class, "
                "or in Python by a dict."
            )
    if not by_name:
        raise InputError("no model was named")
    return by_name


def _with_name(model: str | Model) -> tuple[str, str | Model]:
    if not isinstance(model, str):
        return getattr(model, "__name__", type(model).__name__), model
    name, _, model = model.rpartition("=")
    return name or re.split("[:.]", model)[-1], model


def resolve(model: object) -> Model:
    """From a name, ``package.module:Class``, a class or a model."""
    if isinstance(model, Model):
        return model
    if isinstance(model, type) and issubclass(model, Model):
        with blamed_on_model(model.__name__):
            return model()
    if not isinstance(model, str):
        raise InputError(f"{model!r:.80} is not a srslib.schedulers.Model, nor the name of one")
    if model in MODELS:
        return MODELS[model]
    if not _IMPORT.fullmatch(model) or ".py:" in model:
        raise InputError(
            f"there is no model {model}. The models are {', '.join(MODELS)}. Give one of your "
            "own as package.module:Class, such as mine:Mine for a class in ./mine.py."
        )
    with blamed_on_model(model):
        imported = resolve_name(model)
    return resolve(imported)


def by_name(models: Models) -> dict[str, Model]:
    return {name: resolve(model) for name, model in named(models).items()}


@contextmanager
def blamed_on_model(name: str) -> Iterator[None]:
    """Report whatever a user's code raises as that model's fault, with the line that raised it."""
    try:
        yield
    except InputError as error:
        kind = type(error) if isinstance(error, ModelError) else ModelError
        raise kind(f"model {name}: {error}") from error.__cause__
    except (Exception, SystemExit) as error:
        raise ModelError(f"model {name}: {_cause(error)}") from error


def _cause(error: BaseException) -> str:
    frames = [
        frame
        for frame in extract_tb(error.__traceback__)
        if not Path(frame.filename).is_relative_to(Path(__file__).parents[1])
        and frame.name not in ("resolve_name", "import_module", "__exit__")
        and not frame.filename.startswith("<frozen")
    ]
    # The outermost of these frames is the model's own. Deeper ones can be its libraries'.
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    where = f" ({own[-1].filename}, line {own[-1].lineno}, in {own[-1].name})" if own else ""
    return f"{type(error).__name__}: {error}{where}"
