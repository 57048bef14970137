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
    "Anki-dry-run": BenchmarkAnki(swapped=True),
    "Anki-default": BenchmarkAnki(),
    "Anki-calibrated": Calibrated(BenchmarkAnki()),
}

Models = str | Model | Iterable[str | Model] | Mapping[str, str | Model]

_IMPORT = re.compile(r"(?:(?P<name>.+)=)?(?P<path>\w+(?:\.\w+)*:\w+(?:\.\w+)*)")


def by_name(models: Models) -> dict[str, Model]:
    """Each model under its own name, its class's, or the one that the caller gave it."""
    named: dict[str, Model] = {}
    if isinstance(models, Mapping):
        named = {name: _resolve(model)[1] for name, model in models.items()}
    else:
        listed = list(models) if isinstance(models, Iterable) else [models]
        listed = [models] if isinstance(models, str) else listed
        for place, wanted in enumerate(listed):
            if isinstance(wanted, str) and wanted in listed[:place]:
                continue
            name, model = _resolve(wanted)
            if name in named:
                raise InputError(
                    f"two models are called {name}. Name them, as in NAME=package.module:Class, "
                    "or in Python by a dict."
                )
            named[name] = model
    if not named:
        raise InputError("no model was named")
    return named


def _resolve(wanted: object) -> tuple[str, Model]:
    if isinstance(wanted, Model):
        return type(wanted).__name__, wanted
    if isinstance(wanted, type) and issubclass(wanted, Model):
        with blamed_on_model(wanted.__name__):
            return wanted.__name__, wanted()
    if not isinstance(wanted, str):
        raise InputError(f"{wanted!r:.80} is not a srslib.schedulers.Model, nor the name of one")
    if wanted in MODELS:
        return wanted, MODELS[wanted]
    if not (parts := _IMPORT.fullmatch(wanted)) or ".py:" in wanted:
        raise InputError(
            f"there is no model {wanted}. The models are {', '.join(MODELS)}. Give one of your "
            "own as package.module:Class, such as mine:Mine for a class in ./mine.py."
        )
    with blamed_on_model(parts["path"]):
        imported = resolve_name(parts["path"])
        _, model = _resolve(imported)
    return parts["name"] or re.split("[:.]", parts["path"])[-1], model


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
