"""Importing an author's rules file, with its sibling modules, afresh whenever one has changed.

Each file gets a private package whose path is its folder, so two games may both have a `cards.py`.
Nothing is added to `sys.path`, and no bytecode is read or written: its stamp misses quick edits.
"""

from __future__ import annotations

import builtins
import hashlib
import importlib.util
import linecache
import os
import re
import sys
import threading
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

PREFIX = "_feltwork_rules_"
_SHEETS = (".csv", ".tsv", ".xlsx", ".ods")


class _Package:
    """One rules file, and everything that was imported from its folder."""

    def __init__(self, name: str, file: Path) -> None:
        self.name, self.file = name, file
        stem = re.sub(r"\W", "_", file.stem)
        self.main = name if stem == "__init__" else f"{name}.{stem}"
        self.sources: dict[Path, bytes] = {}
        self.bases: list[_Package] = []
        """The rules files that this one loaded as it ran."""
        self.sheets = _sheet_stamps(file.parent)
        self.builtins = {**vars(builtins), "__import__": self._import}

    def is_fresh(self) -> bool:
        try:
            unchanged = all(path.read_bytes() == source for path, source in self.sources.items())
        except OSError:
            return False
        if not all(_packages[base.name] is base and base.is_fresh() for base in self.bases):
            return False
        return unchanged and self.main in sys.modules and self.sheets == _sheet_stamps(self.file.parent)

    def spec(self, name: str, folders: Sequence[str] | None) -> ModuleSpec | None:
        if name == self.main:
            return self._file_spec(name, self.file)
        path = Path(folders[0], name.rpartition(".")[2]) if folders else self.file.parent
        if name != self.name:
            for file in (path / "__init__.py", path.with_suffix(".py")):
                if file.is_file():
                    return self._file_spec(name, file)
        if not path.is_dir():
            return None
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(path)]
        return spec

    def _file_spec(self, name: str, file: Path) -> ModuleSpec | None:
        return importlib.util.spec_from_file_location(name, file, loader=_Loader(name, str(file)))

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """The `import` statement, as the author's modules see it: siblings are found first."""
        top = name.partition(".")[0]
        if level or not self._is_sibling(top):
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{self.name}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{self.name}.{top}"]

    def _is_sibling(self, name: str) -> bool:
        if name == "feltwork" or name in sys.stdlib_module_names:
            return False
        path = self.file.parent / name
        if path.with_suffix(".py").is_file() or (path / "__init__.py").is_file():
            return True
        return path.is_dir() and name not in sys.modules and importlib.util.find_spec(name) is None


_packages: dict[str, _Package] = {}
_running: list[_Package] = []
"""Those that are being imported, the outermost first."""
_lock = threading.RLock()


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        source = Path(self.path).read_bytes()
        _packages[fullname.partition(".")[0]].sources[Path(self.path)] = source
        try:
            code = compile(source, self.path, "exec", dont_inherit=True)
        except (RecursionError, MemoryError):
            problem = "an expression in this file is too long, or nested too deeply"
            raise SyntaxError(problem, (self.path, 1, 0, None)) from None
        # With no time in the entry, linecache keeps the text that is running, even if the file changes.
        lines = [f"{line}\n" for line in importlib.util.decode_source(source).split("\n")]
        linecache.cache[self.path] = (len(source), None, lines, self.path)
        return code

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _packages[self.name.partition(".")[0]].builtins
        super().exec_module(module)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        package = _packages.get(name.partition(".")[0])
        return None if package is None else package.spec(name, path)


_FINDER = _Finder()


def import_file(file: Path, afresh: bool = False) -> ModuleType:
    """The module of a Python file. It runs again only if it, a sibling or a sheet beside it has changed.

    `afresh` runs a copy of it, and leaves the module itself alone.
    """
    file = file.resolve()
    with _lock:
        for package in _running:
            if package.file == file:
                return importlib.import_module(package.main)
        afresh = afresh or any(package.name.endswith("_copy") for package in _running)
        name = PREFIX + hashlib.blake2s(os.fsencode(file), digest_size=6).hexdigest() + "_copy" * afresh
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)
        if afresh or name not in _packages or not _packages[name].is_fresh():
            for stale in [module for module in list(sys.modules) if module.partition(".")[0] == name]:
                del sys.modules[stale]
            _packages[name] = _Package(name, file)
        if _running:
            _running[-1].bases.append(_packages[name])
        _running.append(_packages[name])
        try:
            return importlib.import_module(_packages[name].main)
        finally:
            _running.pop()


def files_loaded(module: ModuleType) -> dict[Path, str]:
    """A module of `import_file`'s, and the rules files that it loaded: for each, its private package."""
    packages = [_packages[module.__name__.partition(".")[0]]]
    for package in packages:
        packages += package.bases
    return {package.file: package.name for package in packages}


def _sheet_stamps(folder: Path) -> list[tuple[str, int, int]]:
    """A module may read its cards as it is imported, so a changed sheet makes it stale too."""
    try:
        with os.scandir(folder) as entries:
            sheets = [entry for entry in entries if entry.name.lower().endswith(_SHEETS) and entry.is_file()]
        return sorted((sheet.name, sheet.stat().st_mtime_ns, sheet.stat().st_size) for sheet in sheets)
    except OSError:
        return []
