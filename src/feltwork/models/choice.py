"""Picks opponent models by name."""

import runpy
from collections.abc import Mapping
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import TypeAlias

from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.models.doubt import Doubted
from feltwork.models.fixed import ByStreet, Chart, Strength, Uniform
from feltwork.models.model import Model, UserModel, ValidModel, failure
from feltwork.models.recursive import Recursive
from feltwork.text import quote, suggest

ModelSpec: TypeAlias = str | PathLike[str] | Model

MAX_DEPTH = 4
DEFAULT_PREFLOP, DEFAULT_POSTFLOP = "tight", "draws"
ANY_STREET: dict[str, ValidModel] = {
    "uniform": Uniform(),
    "made": Doubted(Strength(draws=False)),
    "draws": Doubted(Strength()),
}
PREFLOP = {
    **ANY_STREET,
    "tight": Doubted(Chart()),
    "loose": Doubted(Chart(looseness=2.5, aggression=0.25)),
}


def pick_model(
    model: ModelSpec | None = None,
    preflop: ModelSpec | None = None,
    postflop: ModelSpec | None = None,
    depth: int | None = None,
    more: Mapping[str, ValidModel] | None = None,
) -> ValidModel:
    """The opponent model that these options name. Each is a name, a file or a `Model`.

    Args:
        model: for all streets.
        preflop: for the betting before the flop, in place of `model`.
        postflop: for the later streets, likewise.
        depth: makes the model after the flop recursive, and sets how deep `recursive` goes.
        more: further models by name, from higher layers.
    """
    early, late = preflop or model or DEFAULT_PREFLOP, postflop or model or DEFAULT_POSTFLOP
    if postflop is None and model in ("tight", "loose"):
        late = DEFAULT_POSTFLOP
    recursive_early = early == "recursive"
    recursive_late = late == "recursive" or (depth is not None and not recursive_early)
    levels = whole("depth", 1 if depth is None else depth, 0, MAX_DEPTH)
    first, later = {**PREFLOP, **(more or {})}, {**ANY_STREET, **(more or {})}
    base = ByStreet(
        _find(DEFAULT_PREFLOP if early == "recursive" else early, first, "preflop"),
        _find(DEFAULT_POSTFLOP if late == "recursive" else late, later, "postflop"),
    )
    picked = base
    for _ in range(levels if recursive_early or recursive_late else 0):
        picked = ByStreet(
            Doubted(Recursive(picked, base.preflop)) if recursive_early else base.preflop,
            Doubted(Recursive(picked, base.postflop)) if recursive_late else base.postflop,
        )
    return picked


def _find(spec: ModelSpec, known: dict[str, ValidModel], street: str) -> ValidModel:
    if isinstance(spec, Model):
        return spec if isinstance(spec, ValidModel) else UserModel(spec, id(spec))
    if not isinstance(spec, str | PathLike):
        raise InputError(f"A model is a name, a file or a Model, not {quote(spec)}.")
    text = fspath(spec)
    if text in known:
        return known[text]
    file, colon, name = text.partition(".py:")
    path = Path(f"{file}.py" if colon else text)
    if path.suffix != ".py":
        hint = suggest(text, [*known, "recursive"])
        raise InputError(f"There is no {street} model {quote(text)}. {hint}")
    try:
        model = _load(path.absolute(), name, path.stat().st_mtime_ns)
    except OSError as error:
        raise InputError(f"Cannot read the model {path}: {error.strerror}.") from None
    try:
        return UserModel(model(), model)
    except Exception as error:
        raise InputError(f"Cannot make the model {text}. {failure(error)}") from None


@lru_cache(maxsize=16)
def _load(path: Path, name: str, _modified_ns: int) -> type[Model]:
    try:
        names = runpy.run_path(str(path), run_name="_model")
    except Exception as error:
        raise InputError(f"Cannot load the model {path}. {failure(error)}") from None
    models = {
        key: value
        for key, value in names.items()
        if isinstance(value, type) and issubclass(value, Model) and value.__module__ == "_model"
    }
    if not models:
        raise InputError(f"{path} has no class that extends feltwork.Model.")
    if name in models or (not name and len(models) == 1):
        return models[name or next(iter(models))]
    raise InputError(f"Name a model of {path}, as in file.py:Class. {suggest(name, models)}")
