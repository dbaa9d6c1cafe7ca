"""Makes the module `random` draw from the dice."""

from __future__ import annotations

import random
from typing import Any, Callable

DRAW_BITS = 32


def use_dice(current_draw: Callable[[], float | None]) -> None:
    """`current_draw` gives None outside a decision or a plan. There, the numbers are the same in every match."""
    while_loading = random.Random(0)

    class DiceRandom(random.Random):
        def random(self) -> float:
            draw = current_draw()
            return while_loading.random() if draw is None else draw

        def getrandbits(self, k: int, /) -> int:
            bits = 0
            for _ in range(0, k, DRAW_BITS):
                bits = bits << DRAW_BITS | int(self.random() * 2**DRAW_BITS)
            return bits >> (-k % DRAW_BITS)

        def _randbelow(self, bound: int) -> int:
            # The same as `dice.below`, wherever one draw is enough.
            if bound <= 2**DRAW_BITS:
                return int(self.random() * bound)
            return self.getrandbits(bound.bit_length() + DRAW_BITS) % bound

        def seed(self, a: Any = None, version: int = 2) -> None:
            if a is not None:
                while_loading.seed(a, version)

    dice = DiceRandom()
    for name in random.__all__:
        if hasattr(getattr(random, name), "__self__"):
            setattr(random, name, getattr(dice, name))

    # A generator of the bot's own that is given no seed takes one from the dice.
    seed = random.Random.seed

    def seed_from_dice(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, dice.getrandbits(2 * DRAW_BITS) if a is None else a, version)

    random.Random.seed = seed_from_dice  # type: ignore[method-assign]
