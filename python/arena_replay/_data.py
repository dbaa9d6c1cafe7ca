"""What a view gives a bot, and what a bot gives back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, Literal, NamedTuple, Protocol, TypeVar, Union

Json = dict[str, Any]
Terrain = Literal["plain", "forest", "mountain", "spring"]

Action = dict[str, Any]
"""Its "type" is "idle", "move" with "to", "attack" with "target", or "ability" with "name". Any may have a "why"."""


class Cell(NamedTuple):
    """From (0, 0) at the top left."""

    x: int
    y: int


class Placed(Protocol):
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...


CellLike = Union[Placed, Sequence[int], Mapping[str, int]]
"""A cell, a unit or anything else with `x` and `y`, or a pair `(x, y)`."""


def coordinates(cell: Any) -> tuple[int, int]:
    if isinstance(cell, (tuple, list)) and len(cell) == 2:
        return cell[0], cell[1]
    try:
        return (cell["x"], cell["y"]) if isinstance(cell, dict) else (cell.x, cell.y)
    except (AttributeError, KeyError):
        raise TypeError(f"A cell is (x, y) or has x and y, and this is {type(cell).__name__}.") from None


def cell_json(cell: CellLike) -> Json:
    x, y = coordinates(cell)
    return {"x": x, "y": y}


AnyRecord = TypeVar("AnyRecord", bound="Record")


class Record:
    """A copy of something in the match. Writing to it changes nothing."""

    @classmethod
    def _of(cls: type[AnyRecord], fields: Json) -> AnyRecord:
        record = object.__new__(cls)
        record.__dict__ = fields
        return record

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


class Unit(Record):
    """A unit as it was when the view gave it. Two copies of one unit are equal."""

    id: int
    team: int
    name: str | None
    icon: str
    strategy: str
    x: int
    y: int
    hp: int
    max_hp: int
    atk: int
    def_: int
    """Its defence. Python keeps the name `def` for itself."""
    range: float
    speed: int
    vision: float
    """It is `math.inf` without fog."""
    energy: int
    crystals: int
    kills: int
    lived: int

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unit) and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"Unit(id={self.id}, team={self.team}, x={self.x}, y={self.y}, hp={self.hp})"


def unit_of(fields: Json) -> Unit:
    """Takes `fields` over, which is much quicker than copying them."""
    fields["max_hp"] = fields.pop("maxHp")
    fields["def_"] = fields.pop("def")
    if fields["vision"] is None:
        fields["vision"] = inf
    unit = object.__new__(Unit)
    unit.__dict__ = fields
    return unit


class Crystal(Record):
    x: int
    y: int
    stat: str


class Spawner(Record):
    x: int
    y: int
    team: int


class Ability(Record):
    """`amount`, `radius`, `stat` and `rounds` are None where its effect has no use for them."""

    name: str
    effect: Literal["teleport", "damage", "heal", "buff", "split", "rewind"]
    cost: int
    reach: float
    cooldown: int
    level: int
    ready: bool
    """Whether it can be used now: unlocked, cooled down and affordable."""
    locked: bool
    wait: int
    """Rounds until it has cooled down."""
    amount: int | None = None
    radius: float | None = None
    stat: str | None = None
    rounds: int | None = None


class Buff(Record):
    ability: str
    stat: str
    amount: int
    rounds: int


class Path(Record):
    cells: list[Cell]
    """From the first step to the goal."""
    cost: int
    """In rounds: 2 for a forest cell, 1 for any other."""


class PathSearch(Record):
    outcome: Literal["found", "no-way", "limit"]
    path: Path | None
    cells_searched: int


class Rules(Record):
    width: int
    height: int
    turns: Literal["sequential", "simultaneous"]
    moves: int
    spring_heal: int
    unlock_crystals: int


class Last(Record):
    action: str
    failure: str | None


class Rewound(Record):
    round: int
    to_round: int


class Params(dict[str, Any]):
    """A bot's parameters. `params.depth` is the same as `params["depth"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f'The bot has no parameter "{name}".') from None


def in_snake_case(fields: Json) -> Json:
    return {"".join(f"_{c.lower()}" if c.isupper() else c for c in name): value for name, value in fields.items()}
