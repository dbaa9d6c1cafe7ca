"""Memories as JSON. What JSON would change, such as a tuple or a key that is a number, is written as {"$type": ...}."""

from __future__ import annotations

from collections import Counter, OrderedDict, defaultdict, deque
from math import isfinite
from operator import index
from typing import Any, Callable

from . import _data
from ._data import Cell, Json, Params, Record

MAX_DEPTH = 60
LARGEST_EXACT_INTEGER = 2**53

COLLECTIONS: dict[str, Callable[[Any], Any]] = {"tuple": tuple, "set": set, "frozenset": frozenset}
MAPPINGS: dict[str, Callable[[Any], Any]] = {
    "dict": dict,
    "OrderedDict": OrderedDict,
    "Counter": Counter,
    "Params": Params,
}
DEFAULT_FACTORIES: dict[str, Any] = {factory.__name__: factory for factory in (int, float, str, list, set, dict)}


def encode(value: Any, depth: int = 0) -> Any:
    """Raises a TypeError for what could not be given back as it is."""
    kind = type(value)
    if kind is int:
        return value if abs(value) <= LARGEST_EXACT_INTEGER else {"$int": hex(value)}
    if kind is str or kind is bool or value is None:
        return value
    if isinstance(value, float):
        return value if isfinite(value) and not value.is_integer() else {"$float": repr(float(value))}
    if depth > MAX_DEPTH:
        raise TypeError(f"data nested over {MAX_DEPTH} deep")
    depth += 1
    if kind is list:
        return [encode(item, depth) for item in value]
    # JavaScript would move a key such as "7" to the front.
    if kind is dict and all(type(key) is str and key[:1] not in "$0123456789" for key in value):
        return {key: encode(item, depth) for key, item in value.items()}
    name = kind.__name__
    if kind is Cell or COLLECTIONS.get(name) is kind:
        return {f"${name}": [encode(item, depth) for item in value]}
    if kind is deque:
        return {"$deque": [encode(list(value), depth), value.maxlen]}
    if MAPPINGS.get(name) is kind:
        return {f"${name}": [[encode(key, depth), encode(item, depth)] for key, item in value.items()]}
    if kind is defaultdict and value.default_factory in DEFAULT_FACTORIES.values():
        return {"$defaultdict": [value.default_factory.__name__, encode(dict(value), depth)]}
    if isinstance(value, Record) and getattr(_data, name, None) is kind:
        return {f"${name}": encode(vars(value), depth)}
    if kind.__module__ == "numpy" and name.startswith(("int", "uint")):
        return encode(index(value))
    raise TypeError("a function" if callable(value) else f"an instance of {name}")


def decode(value: Any) -> Any:
    if type(value) is list:
        return [decode(item) for item in value]
    if type(value) is not dict:
        return value
    fields: Json = {key: decode(item) for key, item in value.items()}
    tag = next(iter(fields), "")
    return _revive(tag[1:], fields[tag]) if tag.startswith("$") else fields


def _revive(name: str, content: Any) -> Any:
    if name == "Cell":
        return Cell(*content)
    if name in COLLECTIONS:
        return COLLECTIONS[name](content)
    if name in MAPPINGS:
        return MAPPINGS[name](dict(content))
    if name == "int":
        return int(content, 16)
    if name == "float":
        return float(content)
    if name == "deque":
        return deque(*content)
    if name == "defaultdict":
        return defaultdict(DEFAULT_FACTORIES[content[0]], content[1])
    return getattr(_data, name)._of(content)


class Memory:
    """One memory. It is decoded only if the bot looks at it, and sent back only then."""

    _value: Any = None
    _is_decoded = False
    _is_touched = False

    def __init__(self, stored: Any) -> None:
        self._stored = stored

    def read(self) -> Any:
        if not self._is_decoded:
            self.write(decode(self._stored))
        self._is_touched = True
        return self._value

    def write(self, value: Any) -> None:
        self._value = value
        self._is_decoded = self._is_touched = True

    def save(self, answer: Json, field: str) -> None:
        """Puts it into the answer if it may have changed. If it cannot be kept, it goes back to what it was."""
        if not self._is_touched:
            return
        self._is_touched = False
        try:
            if self._has_changed():
                answer[field] = self._stored = encode(self._value)
        except TypeError as error:
            self._is_decoded = False
            advice = "Keep numbers, texts, cells, units, and lists, tuples, sets and dicts of them there."
            raise TypeError(f"A memory holds {error}, so it stays as it was. {advice}") from None

    def _has_changed(self) -> bool:
        return True


class TeamMemory(Memory):
    """Every unit of an army reads it, so it is kept between requests, and encoded only when it has changed."""

    _fingerprint = b""

    def _has_changed(self) -> bool:
        import pickle

        before = self._fingerprint
        try:
            self._fingerprint = pickle.dumps(self._value)
        except Exception:
            # `encode` will name the part that cannot be kept.
            return True
        return self._fingerprint != before

    def save(self, answer: Json, field: str) -> None:
        try:
            super().save(answer, field)
        except TypeError:
            self._fingerprint = b""
            raise
