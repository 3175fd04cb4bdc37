"""The modules beside a bot file. Each folder has its own, so old/ and new/ can share a table.

Modules keep their plain names, which pickles depend on. So `sys.modules` shows one folder at a
time, and the code of a folder has an `__import__` that first turns to that folder.
"""

import builtins
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, ClassVar

from feltwork.workers.fault import is_installed


class ImportScope:
    _shown: ClassVar["ImportScope | None"] = None

    def __init__(self, path: str) -> None:
        if ImportScope._shown:
            ImportScope._shown._hide()
        self.path = path
        self.builtins = {**vars(builtins), "__import__": self._import}
        self._outer_path, self._entries = set(sys.path), [path]
        # The names that mean something else here, and what stands aside for each of them now.
        self._names = self._taken_names()
        self._aside: dict[str, ModuleType] = {}

    def show(self) -> None:
        if ImportScope._shown is not self:
            if ImportScope._shown:
                ImportScope._shown._hide()
            self._swap()
            sys.path[:0] = self._entries
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
            ImportScope._shown = self

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Claim the modules that Python finds in this folder."""
        spec = PathFinder.find_spec(name, path)
        if spec is None:
            return None
        place = next(iter(spec.submodule_search_locations or ()), spec.origin or "")
        package = name.rpartition(".")[0]
        if not (package in self._names if package else self._owns(os.path.dirname(place))):
            return None
        self._names.add(name)
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(spec.loader, self)
        return spec

    def _import(self, *args: Any, **kwargs: Any) -> ModuleType:
        self.show()
        return builtins.__import__(*args, **kwargs)

    def _hide(self) -> None:
        self._entries = list(dict.fromkeys([*filter(self._owns, sys.path), self.path]))
        for entry in self._entries:
            if entry in sys.path:
                sys.path.remove(entry)
        sys.meta_path.remove(self)
        self._swap()
        ImportScope._shown = None

    def _swap(self) -> None:
        leaving = {name: sys.modules.pop(name) for name in self._names if name in sys.modules}
        sys.modules.update(self._aside)
        self._aside = leaving

    def _owns(self, entry: object) -> bool:
        """Whether an entry of `sys.path` is this folder, or one inside that the bot put there."""
        inside = str(entry).startswith(self.path + os.sep) and entry not in self._outer_path
        return inside or entry == self.path

    def _taken_names(self) -> set[str]:
        """Names of this folder's modules that the user's script has imported from elsewhere."""
        taken = set()
        for _, name, _ in iter_modules([self.path]):
            file = getattr(sys.modules.get(name), "__file__", None)
            if not file or name in {*sys.stdlib_module_names, "feltwork", "__main__"}:
                continue
            stem = os.path.splitext(os.path.realpath(file))[0].removesuffix(f"{os.sep}__init__")
            if not is_installed(file) and stem != os.path.realpath(os.path.join(self.path, name)):
                taken.add(name)
        return {name for name in sys.modules if name.partition(".")[0] in taken}


class _Loader(SourceFileLoader):
    def __init__(self, plain: SourceFileLoader, folder: ImportScope) -> None:
        super().__init__(plain.name, plain.path)
        self._folder = folder

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        vars(module)["__builtins__"] = self._folder.builtins
        return module


@cache
def scope_of(path: str) -> ImportScope:
    return ImportScope(path)
