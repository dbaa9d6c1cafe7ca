from arena_replay import Action, Unit, View

icon = "☺"

# A scenario can change these for each unit: `params: { wounded_weight: 0 }`.
params = {"wounded_weight": 5}


def memory() -> dict[str, int]:
    """Each unit has its own memory, kept from turn to turn."""
    return {"attacks": 0}


def decide(view: View) -> Action:
    """Called once a turn. It returns one action: move, attack, ability or idle."""

    def terms_of(enemy: Unit) -> dict[str, float]:
        return {
            "near": -view.distance(enemy),
            "wounded": view.params.wounded_weight * (1 - enemy.hp / enemy.max_hp),
        }

    enemies = view.enemies(8)
    best = max(enemies, key=lambda enemy: sum(terms_of(enemy).values()), default=None)

    # The trace, print included, shows in the viewer when you click the unit.
    for enemy in enemies:
        view.trace.candidate(unit=enemy, terms=terms_of(enemy), chosen=enemy == best)

    if best and view.in_range(best):
        view.memory["attacks"] += 1
        view.trace.value("attacks", view.memory["attacks"])
        return {"type": "attack", "target": best, "why": "in-range"}

    path = view.path_to(best, within=view.self.range) if best else None
    if path and path.cells:
        view.trace.path(path.cells)
        return {"type": "move", "to": path.cells[0], "target": best, "why": "chase"}

    # The dice are seeded, so the same seed gives the same match. The module `random` draws from them too.
    step = view.dice.pick([cell for cell in view.neighbours() if view.is_free(cell)])
    if step:
        return {"type": "move", "to": step, "why": "wander"}
    return {"type": "idle", "why": "boxed-in"}
