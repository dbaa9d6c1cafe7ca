"""Imports a bot from the texts that arena sends, and finds its lines in a traceback."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

from ._data import Json


class BotFiles:
    """A finder and a loader for `sys.meta_path`. The first file is the bot itself."""

    def __init__(self, folder: str, files: list[list[str]]) -> None:
        self._folder = folder
        self._texts = {name: text for name, text in files}
        self._names = {self._path(name): name for name in self._texts}
        self.entry = files[0][0]

    def load(self) -> ModuleType:
        sys.meta_path.insert(0, self)
        sys.argv = [self._path(self.entry)]
        stem = self.entry.rpartition(".")[0]
        # A bot named json.py must not take the place of a module that is in use.
        module = ModuleType("__bot__" if stem in sys.modules else stem)
        module.__file__ = self._path(self.entry)
        sys.modules[module.__name__] = module
        self.exec_module(module)
        return module

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = fullname.replace(".", "/")
        name = next((name for name in (f"{stem}/__init__.py", f"{stem}.py") if name in self._texts), None)
        is_package = name != f"{stem}.py" and any(name.startswith(f"{stem}/") for name in self._texts)
        if name is None and not is_package:
            return None
        spec = ModuleSpec(fullname, self if name else None, origin=name and self._path(name))  # type: ignore[arg-type]
        spec.has_location = name is not None
        spec.submodule_search_locations = [self._path(stem)] if is_package else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        exec(compile(self._texts[self._names[path]], path, "exec", dont_inherit=True), vars(module))

    def describe(self, error: BaseException) -> Json:
        """The protocol's `error`, with the innermost line of the bot's own."""
        source = None
        entry = error.__traceback__
        while entry:
            name = self._names.get(entry.tb_frame.f_code.co_filename)
            source = f"{name}:{entry.tb_lineno}" if name else source
            entry = entry.tb_next
        if isinstance(error, SyntaxError) and error.filename in self._names:
            source, text = f"{self._names[error.filename]}:{error.lineno}", error.msg
        else:
            text = str(error)
        return {"message": f"{type(error).__name__}: {text}" if text else type(error).__name__, "source": source}

    def _path(self, name: str) -> str:
        return os.path.join(self._folder, *name.split("/"))
