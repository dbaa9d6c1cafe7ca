# test/cases/brawl.ts in Python: the nearest enemy, one step, one die.
from arena_replay import Action, View


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def decide(view: View) -> Action:
    enemy = view.nearest_enemy()
    if not enemy:
        return {"type": "idle"}
    if view.in_range(enemy):
        return {"type": "attack", "target": enemy}
    me = view.self
    to = (me.x + sign(enemy.x - me.x), me.y + sign(enemy.y - me.y))
    if view.is_free(to):
        return {"type": "move", "to": to, "target": enemy}
    side = view.dice.pick(view.neighbours())
    return {"type": "move", "to": side, "target": enemy} if side and view.is_free(side) else {"type": "idle"}
