"""Strategies and checkpoints on disk: named arrays with a kind and a version, and no pickle."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from feltwork.errors import InputError
from feltwork.files import atomic_write
from feltwork.machine import check_memory
from feltwork.text import quote

Location: TypeAlias = str | os.PathLike[str]
Arrays: TypeAlias = dict[str, NDArray[Any]]

VERSION = 1
SUFFIXES = (".npz",)


def save_arrays(
    path: Location, kind: str, arrays: Mapping[str, ArrayLike], *, compress: bool = True
) -> None:
    """Write `arrays` to `path` as a file of this `kind`. An old file stays until it is whole."""
    named: dict[str, Any] = {**arrays, "kind": kind, "version": VERSION}
    with atomic_write(path) as file:
        (np.savez_compressed if compress else np.savez)(file, **named)


def load_arrays(path: Location, kind: str, names: Iterable[str]) -> Arrays:
    """The named arrays of a file of this kind, such as `hold'em blueprint`."""
    try:
        with zipfile.ZipFile(path) as archive:
            check_memory(f"Reading {path}", sum(item.file_size for item in archive.infolist()))
            if (found := str(_read(archive, "kind"))) != kind:
                raise InputError(f"{path} holds a {quote(found)}, not a {kind}.")
            if (version := int(_read(archive, "version"))) != VERSION:
                raise InputError(f"{path} is version {version}; this release reads {VERSION}.")
            return {name: _read(archive, name) for name in names}
    except InputError:
        raise
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error, *_UNSOUND):
        raise damaged(path, kind) from None


def kind_of(path: Location) -> str:
    """What a file says that it holds. Empty if it cannot be read, which `load_arrays` explains."""
    with suppress(zipfile.BadZipFile, zlib.error, *_UNSOUND), zipfile.ZipFile(path) as archive:
        return str(_read(archive, "kind"))
    return ""


def damaged(path: Location, kind: str) -> InputError:
    """The error for a file at `path` that cannot be read as a `kind`."""
    return InputError(f"{path} is damaged, or is not a {kind}.")


# What zipfile and NumPy raise at a flipped bit, depending on the field that it is in.
_UNSOUND = (OSError, EOFError, KeyError, ValueError, TypeError, RuntimeError, MemoryError)


def _read(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    whole = io.BytesIO(archive.read(f"{name}.npy"))  # the checksum is tested before the parsing
    array: NDArray[Any] = np.lib.format.read_array(whole, allow_pickle=False)
    return array
