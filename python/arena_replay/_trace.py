"""A decision's trace."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import isfinite
from typing import Any

from ._data import CellLike, Json, Unit, cell_json

# One more of each than a replay keeps, so that arena can tell that the trace was cut.
MOST = {"paths": 9, "marks": 513, "notes": 17, "logs": 33}
LONGEST_TEXT = 1000


class Trace:
    """Records the decision for the viewer and `arena explain`. Nothing here can change the match."""

    def __init__(self) -> None:
        self._parts: Json = {}

    def candidate(
        self,
        label: str | None = None,
        *,
        at: CellLike | None = None,
        unit: Unit | int | None = None,
        score: float | None = None,
        terms: Mapping[str, float] | None = None,
        chosen: bool = False,
    ) -> None:
        """An option that was weighed. Its score is the sum of the terms, unless it is given."""
        self._add(
            "candidates",
            {
                "label": _plain(label),
                "at": _cell(at),
                "unit": _plain(unit.id if isinstance(unit, Unit) else unit),
                "score": _plain(score),
                "terms": {str(name): _plain(term) for name, term in terms.items()} if terms else None,
                "chosen": bool(chosen),
            },
        )

    def path(self, cells: Iterable[CellLike], label: str | None = None) -> None:
        self._add("paths", {"cells": [_cell(cell) for cell in cells], "label": _plain(label)})

    def mark(self, at: CellLike, label: str | None = None, value: float | None = None) -> None:
        """Marks with values are drawn as a heat map."""
        self._add("marks", {"at": _cell(at), "label": _plain(label), "value": _plain(value)})

    def value(self, name: str, value: float | str | bool) -> None:
        """A named value, which `--where` can test."""
        self._parts.setdefault("values", {})[str(name)] = "None" if value is None else _plain(value)

    def note(self, text: str) -> None:
        self._add("notes", str(text)[:LONGEST_TEXT])

    def log(self, text: str) -> None:
        """The same as `print`."""
        print(text)

    def _add(self, part: str, item: object) -> None:
        items = self._parts.setdefault(part, [])
        if part not in MOST or len(items) < MOST[part]:
            items.append(item)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str) or not hasattr(value, "__float__"):
        return str(value)[:LONGEST_TEXT]
    try:
        number = float(value)
    except (TypeError, OverflowError):
        return str(value)[:LONGEST_TEXT]
    return number if isfinite(number) else {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}[repr(number)]


def _cell(cell: CellLike | None) -> Json | None:
    try:
        return None if cell is None else {axis: _plain(value) for axis, value in cell_json(cell).items()}
    except TypeError:
        return None
