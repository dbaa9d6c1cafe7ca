# The logic of same.ts.
import random
from math import inf

icon = "S"
params = {"splitRound": 2, "rewindRound": 6}
abilities = ["split", "rewind", "ward"]


def memory():
    return {"turns": 100}


def team_memory():
    return {"plans": 0, "orders": 0, "goal": None}


def sum_of(lists):
    places = [place for places in lists for place in places if place]
    return sum((index + 1) * (place.x + 31 * place.y) for index, place in enumerate(places))


def plan(team):
    first = team.units()[0]
    goal = team.enemies()[0] if team.enemies() else random.choice(team.springs())
    search = team.search_path(goal, first, within=1, max_cells=30)
    path = team.path_to(goal, first)
    lists = [team.units(), team.enemies(), team.allies(), team.crystals(), team.spawners(), team.neighbours(first)]
    lists += [[team.unit(first.id), team.unit_at(goal)], path.cells if path else []]
    team.trace.value("places", sum_of(lists))
    facts = f"{search.outcome} {search.cells_searched} {team.is_free(goal):d} {team.in_sight(goal):d}"
    team.trace.value("facts", facts)
    team.trace.value("distance", team.distance(goal, first))
    team.team_memory["plans"] += 1
    team.team_memory["goal"] = (goal.x, goal.y)


def decide(view):
    me, shared, trace, last = view.self, view.team_memory, view.trace, view.last
    goal = shared["goal"]
    enemy = view.nearest_enemy()
    around = view.neighbours()
    lists = [view.enemies(), view.allies(2), view.crystals(), view.springs(), view.spawners(), around]
    lists += [view.neighbours(goal), [view.unit(0), view.unit_at(goal)], filter(view.is_free, around)]
    view.memory["turns"] += 1
    shared["orders"] += 1
    trace.value("places", sum_of(lists))
    cell = f"{view.terrain_at(goal)} {view.is_free(goal):d} {view.in_sight(goal):d} {view.rules.spring_heal}"
    trace.value("cell", cell)
    trace.value("state", f"{len(view.abilities())} {len(view.buffs())} {view.damage(me.atk, me.def_)} {me.max_hp}")
    rewound = view.rewound.to_round if view.rewound else "-"
    trace.value("past", f"{last.action if last else '-'} {last and last.failure or '-'} {rewound}")
    trace.value("counts", f"{view.memory['turns']} {shared['plans']} {shared['orders']}")
    trace.value("dice", random.random() + view.dice.below(10) + view.dice.chance(0.5))
    trace.value("search", view.search_path(goal, through_units=True, max_cells=9).outcome)
    trace.candidate("goal", at=goal, terms={"near": -view.distance(goal), "never": -inf}, chosen=True)
    trace.mark(goal, "目标", 1)
    trace.note("a note")
    print("round", view.round)

    def is_ready(name):
        ability = view.ability(name)
        return ability and ability.ready

    if view.round == 1 and is_ready("ward"):
        return {"type": "ability", "name": "ward"}
    if view.round == view.params.splitRound and is_ready("split"):
        memories = [{"turns": 200}, {"turns": 300}] if me.team == 0 else None
        return {"type": "ability", "name": "split", "memories": memories}
    if view.round == view.params["rewindRound"] + 4 * me.team and is_ready("rewind"):
        return {"type": "ability", "name": "rewind"}
    if enemy and view.in_range(enemy):
        return {"type": "attack", "target": enemy, "why": "in-range"}
    path = view.path_to(enemy or goal, within=1)
    if path and path.cells:
        trace.path(path.cells, "way")
    to = path.cells[0] if path and path.cells else view.dice.pick(around)
    return {"type": "move", "to": to, "target": enemy, "why": "go"}
