"""A unit's view and a plan's team. There is a method here for each entry in arena's tables of calls."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor, inf, sqrt
from typing import Any, TypeVar

from ._data import (
    Ability,
    Buff,
    Cell,
    CellLike,
    Crystal,
    Json,
    Last,
    Params,
    Path,
    PathSearch,
    Rewound,
    Rules,
    Spawner,
    Terrain,
    Unit,
    cell_json,
    coordinates,
    in_snake_case,
    unit_of,
)
from ._link import Link
from ._memory import Memory
from ._trace import Trace

Item = TypeVar("Item")

TERRAINS: dict[str, Terrain] = {".": "plain", "f": "forest", "#": "mountain", "+": "spring"}
# Clockwise from east, so every second one is a step of `moves: 4`.
STEPS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
# JSON has no infinity, and no count or distance in a match comes near this.
UNLIMITED = 10**9


class Match:
    """What stays the same through a match."""

    def __init__(self, link: Link, message: Json) -> None:
        self.link = link
        self.rules = in_snake_case(message["rules"])
        self.rows: list[str] = message["rows"]
        self.steps = STEPS[:: 2 if self.rules["moves"] == 4 else 1]

    def mark_at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else "#"


class Dice:
    """Seeded chance. The module `random` draws from the same dice."""

    def __init__(self, asker: Asker, first_draw: float | None) -> None:
        self._asker = asker
        self._first_draw = first_draw

    def random(self) -> float:
        """In [0, 1)."""
        draw, self._first_draw = self._first_draw, None
        return float(self._asker._call("dice.random")) if draw is None else draw

    def below(self, bound: int) -> int:
        """A whole number in [0, bound)."""
        return floor(self.random() * bound)

    def chance(self, probability: float) -> bool:
        """True with this probability."""
        return self.random() < probability

    def pick(self, items: Sequence[Item]) -> Item | None:
        """One of the items, unless there are none."""
        index = self.below(len(items))
        return items[index] if len(items) > 0 else None


class Asker:
    """What a view and a team have in common. Each is good for its own decision or plan only."""

    _is_open = True
    _dice: Dice | None = None
    _trace: Trace | None = None
    _params: Params | None = None

    def __init__(self, match: Match, request: Json, team_memory: Memory) -> None:
        self._match = match
        self._request = request
        self._team_memory = team_memory
        self._ahead: Json = request.get("ahead", {})
        self.round: int = request["round"]

    @property
    def rules(self) -> Rules:
        return Rules._of(dict(self._match.rules))

    @property
    def params(self) -> Params:
        if self._params is None:
            self._params = Params(self._request["params"])
        return self._params

    @property
    def dice(self) -> Dice:
        self._dice = self._dice or Dice(self, self._ahead.get("random"))
        return self._dice

    @property
    def trace(self) -> Trace:
        self._trace = self._trace or Trace()
        return self._trace

    @property
    def team_memory(self) -> Any:
        """Shared by the plan and by all of the team's units that play this bot."""
        return self._team_memory.read()

    @team_memory.setter
    def team_memory(self, value: Any) -> None:
        self._team_memory.write(value)

    def terrain_at(self, at: CellLike) -> Terrain:
        """Off the map is "mountain"."""
        x, y = coordinates(at)
        if type(x) is int and type(y) is int:
            return TERRAINS[self._match.mark_at(x, y)]
        terrain: Terrain = self._call("terrainAt", cell_json(at))
        return terrain

    def damage(self, atk: int, def_: int) -> int:
        """What an attack of strength `atk` deals against the defence `def_`."""
        return max(1, floor(atk * 25 / (def_ + 25))) if atk > 0 else 0

    def fuel(self) -> float:
        """Only a TypeScript bot in the sandbox has fuel, so this is always `math.inf`."""
        return inf

    def unit(self, id: int) -> Unit | None:
        """None if the unit is dead or out of sight."""
        return _unit_or_none(self._call("unit", id))

    def unit_at(self, at: CellLike) -> Unit | None:
        return _unit_or_none(self._call("unitAt", cell_json(at)))

    def crystals(self) -> list[Crystal]:
        """Those in sight. A view gives the nearest first."""
        return [Crystal._of(crystal) for crystal in self._call("crystals")]

    def springs(self) -> list[Cell]:
        """Every spring on the map. A view gives the nearest first."""
        return _cells(self._call("springs"))

    def spawners(self) -> list[Spawner]:
        """Those in sight that are not spent. A view gives the nearest first."""
        return [Spawner._of(spawner) for spawner in self._call("spawners")]

    def _call(self, name: str, *args: Any) -> Any:
        self._require_open()
        return self._match.link.call(name, *args)

    def _require_open(self) -> None:
        if not self._is_open:
            raise RuntimeError("A view is good for its own decision only, and a team for its own plan.")

    def _units(self, name: str, *args: Any) -> list[Unit]:
        return [unit_of(unit) for unit in self._call(name, *args)]

    def _neighbours(self, x: int, y: int) -> list[Cell]:
        if type(x) is not int or type(y) is not int:
            return _cells(self._call("neighbours", {"x": x, "y": y}))
        mark_at = self._match.mark_at
        return [Cell(x + dx, y + dy) for dx, dy in self._match.steps if mark_at(x + dx, y + dy) != "#"]

    def _search(self, cells: list[CellLike], within: float, through_units: bool, max_cells: float) -> PathSearch:
        options = {
            "within": min(within, UNLIMITED),
            "throughUnits": bool(through_units),
            "maxCells": None if max_cells == inf else max_cells,
        }
        found = self._call("searchPath", *map(cell_json, cells), options)
        path = found["path"] and Path._of({"cells": _cells(found["path"]["cells"]), "cost": found["path"]["cost"]})
        return PathSearch._of({"outcome": found["outcome"], "path": path, "cells_searched": found["cellsSearched"]})


class View(Asker):
    """What a unit knows when it decides. The map is known everywhere; units and crystals only in sight."""

    def __init__(self, match: Match, request: Json, team_memory: Memory, memory: Memory) -> None:
        Asker.__init__(self, match, request, team_memory)
        self._memory = memory
        self.self: Unit = unit_of(request["self"])
        # The bot may write to `view.self`, and that must not change an answer.
        self._x, self._y, self._range, self._vision = self.self.x, self.self.y, self.self.range, self.self.vision

    @property
    def memory(self) -> Any:
        """This unit's own data, kept between turns and put back by another unit's rewind."""
        return self._memory.read()

    @memory.setter
    def memory(self, value: Any) -> None:
        self._memory.write(value)

    @property
    def last(self) -> Last | None:
        """What came of this unit's previous decision."""
        last = self._request["last"]
        return Last._of(last) if last else None

    @property
    def rewound(self) -> Rewound | None:
        """Set on its first decision after its own rewind."""
        rewound = self._request["rewound"]
        return Rewound._of(in_snake_case(rewound)) if rewound else None

    def nearest_enemy(self) -> Unit | None:
        """Ties go to the lowest id."""
        self._require_open()
        enemy = self._ahead["nearestEnemy"]
        return unit_of(enemy.copy()) if enemy else None

    def enemies(self, limit: float = inf) -> list[Unit]:
        """Those in sight, nearest first. In a crowd, a `limit` saves copying them all."""
        return self._units("enemies", None if limit == inf else limit)

    def allies(self, limit: float = inf) -> list[Unit]:
        """Teammates in sight, in the same order."""
        return self._units("allies", None if limit == inf else limit)

    def is_free(self, at: CellLike) -> bool:
        """Whether a unit could stand there, as far as this one can see."""
        self._require_open()
        x, y = coordinates(at)
        column, row = x - self._x + 1, y - self._y + 1
        if type(column) is int and type(row) is int and 0 <= column < 3 and 0 <= row < 3:
            return bool(self._ahead["isFree"][3 * row + column] == "1")
        return self.terrain_at(at) != "mountain" and bool(self._call("isFree", cell_json(at)))

    def neighbours(self, from_: CellLike | None = None) -> list[Cell]:
        """The passable cells one step from a cell, taken or not. The default is this unit's cell."""
        return self._neighbours(self._x, self._y) if from_ is None else self._neighbours(*coordinates(from_))

    def distance(self, to: CellLike, from_: CellLike | None = None) -> float:
        """Euclidean. The default is from this unit."""
        return sqrt(_squared_distance(to, (self._x, self._y) if from_ is None else from_))

    def in_range(self, at: CellLike) -> bool:
        x, y = coordinates(at)
        return (x - self._x) * (x - self._x) + (y - self._y) * (y - self._y) <= self._range * self._range

    def in_sight(self, at: CellLike) -> bool:
        return _squared_distance(at, (self._x, self._y)) <= self._vision * self._vision

    def path_to(
        self, goal: CellLike, *, within: float = 0, through_units: bool = False, max_cells: float = inf
    ) -> Path | None:
        """The cheapest way to a goal, or to a cell `within` a distance of it. The goal's own cell may be taken."""
        return self._search([goal], within, through_units, max_cells).path

    def search_path(
        self, goal: CellLike, *, within: float = 0, through_units: bool = False, max_cells: float = inf
    ) -> PathSearch:
        """The same search, for a bot that needs to know why there is no path."""
        return self._search([goal], within, through_units, max_cells)

    def abilities(self) -> list[Ability]:
        return [Ability._of(ability) for ability in self._call("abilities")]

    def ability(self, name: str) -> Ability | None:
        ability = self._call("ability", name)
        return Ability._of(ability) if ability else None

    def buffs(self) -> list[Buff]:
        """This unit's buffs, which its stats already include."""
        return [Buff._of(buff) for buff in self._call("buffs")]


class Team(Asker):
    """What a plan knows: all that any of its units sees. Its lists of units are in order of id."""

    def units(self) -> list[Unit]:
        """Those that it commands: the units of its team that play this bot. There is always at least one."""
        return self._units("units")

    def enemies(self) -> list[Unit]:
        return self._units("enemies")

    def allies(self) -> list[Unit]:
        """Teammates in sight that play another strategy."""
        return self._units("allies")

    def is_free(self, at: CellLike) -> bool:
        """Whether a unit could stand there, as far as any of the plan's units sees."""
        return bool(self._call("isFree", cell_json(at)))

    def in_sight(self, at: CellLike) -> bool:
        return bool(self._call("inSight", cell_json(at)))

    def neighbours(self, from_: CellLike) -> list[Cell]:
        """The passable cells one step from a cell, taken or not."""
        return self._neighbours(*coordinates(from_))

    def distance(self, to: CellLike, from_: CellLike) -> float:
        """Euclidean."""
        return sqrt(_squared_distance(to, from_))

    def path_to(
        self, goal: CellLike, from_: CellLike, *, within: float = 0, through_units: bool = False, max_cells: float = inf
    ) -> Path | None:
        """The cheapest way to a goal from any cell, such as that of a unit."""
        return self._search([goal, from_], within, through_units, max_cells).path

    def search_path(
        self, goal: CellLike, from_: CellLike, *, within: float = 0, through_units: bool = False, max_cells: float = inf
    ) -> PathSearch:
        return self._search([goal, from_], within, through_units, max_cells)


def _squared_distance(to: CellLike, from_: CellLike) -> int:
    (x, y), (from_x, from_y) = coordinates(to), coordinates(from_)
    return (x - from_x) * (x - from_x) + (y - from_y) * (y - from_y)


def _unit_or_none(fields: Json | None) -> Unit | None:
    return unit_of(fields) if fields else None


def _cells(cells: list[Json]) -> list[Cell]:
    return [Cell(cell["x"], cell["y"]) for cell in cells]
