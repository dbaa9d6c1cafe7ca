"""Strikes the weakest enemy in range."""

from arena_replay import Action, View


def decide(view: View) -> Action:
    enemies = view.enemies(8)
    in_range = [enemy for enemy in enemies if view.in_range(enemy)]
    if in_range:
        return {"type": "attack", "target": min(in_range, key=lambda enemy: enemy.hp), "why": "weakest"}
    path = view.path_to(enemies[0], within=view.self.range) if enemies else None
    if path:
        return {"type": "move", "to": path.cells[0], "why": "approach"}
    return {"type": "idle", "why": "no-path"}
