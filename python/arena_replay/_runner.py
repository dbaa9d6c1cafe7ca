"""Plays a Python bot over arena's protocol. arena starts it, and first sends one line with the bot's files."""

from __future__ import annotations

import gc
import os
import sys
from typing import Any, Callable

from ._chance import use_dice
from ._data import Json, Unit, cell_json
from ._files import BotFiles
from ._link import Link, Printer, to_json
from ._memory import Memory, TeamMemory, encode
from ._view import Asker, Match, Team, View

TRAITS = ("icon", "params", "ranges", "abilities")
NO_DECIDE = 'It has no function "decide". One looks like this: def decide(view): return {"type": "idle"}'


class Runner:
    def __init__(self, link: Link, files: BotFiles) -> None:
        self._link = link
        self._files = files
        self._printer = sys.stdout = Printer(link)
        self._bot: Json = {}
        self._match: Match
        self._team_memory: Memory | None = None
        self._asker: Asker | None = None
        use_dice(lambda: self._asker.dice.random() if self._asker else None)

    def serve(self) -> None:
        while (request := self._link.receive()) is not None:
            kind = request["type"]
            if kind == "decide":
                self._answer({"type": "action"}, self._decide, request)
            elif kind == "plan":
                self._answer({"type": "planned"}, self._plan, request)
            elif kind == "match":
                self._match = Match(self._link, request)
            elif kind == "start":
                self._answer({"type": "ready"}, self._load, request)
                self._printer.can_call = True

    def _answer(self, answer: Json, fill: Callable[[Json, Json], None], request: Json) -> None:
        try:
            fill(request, answer)
        except MemoryError:
            raise
        except Exception as error:
            answer["error"] = self._files.describe(error)
        if self._asker:
            self._asker._is_open = False
            if self._asker._trace:
                answer["trace"] = self._asker._trace._parts
            self._asker = None
        self._printer.end_request()
        try:
            line = to_json(answer)
        except (TypeError, ValueError, RecursionError) as error:
            kept = {field: answer[field] for field in ("type", "memory", "teamMemory", "trace") if field in answer}
            line = to_json({**kept, "error": self._files.describe(error)})
        self._link.send_line(line)

    def _load(self, _request: Json, answer: Json) -> None:
        self._bot = vars(self._files.load())
        if not self._function("decide"):
            raise NameError(NO_DECIDE)
        answer.update({name: self._bot[name] for name in TRAITS if name in self._bot and not self._function(name)})
        answer.update(plan=self._function("plan") is not None, ahead=True, keepsTeamMemory=True)

    def _plan(self, request: Json, answer: Json) -> None:
        team_memory = self._team_memory_for(request)
        team = self._asker = Team(self._match, request, team_memory)
        try:
            self._start_team_memory(request, team_memory)
            self._bot["plan"](team)
        finally:
            team_memory.save(answer, "teamMemory")

    def _decide(self, request: Json, answer: Json) -> None:
        team_memory, memory = self._team_memory_for(request), Memory(request["memory"])
        view = self._asker = View(self._match, request, team_memory, memory)
        try:
            self._start_team_memory(request, team_memory)
            if "newMemory" in request and (make := self._function("memory")):
                memory.write(make())
            answer["action"] = _action_json(self._bot["decide"](view))
        finally:
            try:
                memory.save(answer, "memory")
            finally:
                team_memory.save(answer, "teamMemory")

    def _team_memory_for(self, request: Json) -> Memory:
        if "teamMemory" in request or self._team_memory is None:
            self._team_memory = TeamMemory(request["teamMemory"])
        return self._team_memory

    def _start_team_memory(self, request: Json, team_memory: Memory) -> None:
        if "newTeamMemory" in request and (make := self._function("team_memory")):
            team_memory.write(make())

    def _function(self, name: str) -> Callable[..., Any] | None:
        value = self._bot.get(name)
        return value if callable(value) else None


def _action_json(action: Any) -> Json:
    """arena checks the action. This only puts its parts into the protocol's forms."""
    if not isinstance(action, dict):
        if hasattr(action, "__await__"):
            action.close()
            raise TypeError("decide must return its action at once, so it cannot be async.")
        shown = "None" if action is None else f"a {type(action).__name__}"
        raise TypeError(f'decide returned {shown}. Return an action, such as {{"type": "idle"}}.')
    plain = action.copy()
    if isinstance(plain.get("target"), Unit):
        plain["target"] = plain["target"].id
    for field in ("to", "at"):
        if plain.get(field) is not None:
            plain[field] = cell_json(plain[field])
    if isinstance(plain.get("memories"), (list, tuple)):
        try:
            plain["memories"] = [encode(memory) for memory in plain["memories"]]
        except TypeError as error:
            raise TypeError(f'"memories" holds {error}, which a memory cannot keep.') from None
    return plain


def main() -> None:
    # The collector need never look at the modules loaded so far. That shortens the start and the exit.
    gc.freeze()
    gc.enable()
    link = Link()
    bot = link.receive()
    if bot is None:
        return
    sys.dont_write_bytecode = True
    if not bot["isSingleFile"]:
        sys.path.append(bot["folder"])
    try:
        Runner(link, BotFiles(bot["folder"], bot["files"])).serve()
    except MemoryError:
        # Printing a traceback would need memory too.
        os.write(2, b"MemoryError\n")
        os._exit(1)
    finally:
        sys.stdout = sys.stderr
    if bot["isSandboxed"]:
        # It has no file to close, and an orderly exit takes a third as long as the start.
        sys.stderr.flush()
        os._exit(0)
