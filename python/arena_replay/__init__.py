"""The types of a Python bot for arena. A bot needs to import them only for annotations, and for `Cell`.

    def decide(view: View) -> Action:
        return {"type": "idle"}

The manual is docs/python.md in the arena-replay package.
"""

from ._data import (
    Ability,
    Action,
    Buff,
    Cell,
    CellLike,
    Crystal,
    Last,
    Params,
    Path,
    PathSearch,
    Rewound,
    Rules,
    Spawner,
    Unit,
)
from ._trace import Trace
from ._view import Dice, Team, View

__all__ = [
    "Ability",
    "Action",
    "Buff",
    "Cell",
    "CellLike",
    "Crystal",
    "Dice",
    "Last",
    "Params",
    "Path",
    "PathSearch",
    "Rewound",
    "Rules",
    "Spawner",
    "Team",
    "Trace",
    "Unit",
    "View",
]
