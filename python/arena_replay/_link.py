"""The bot's line to arena, and what `print` writes to."""

from __future__ import annotations

import io
import json
import os
import sys
from typing import Any

from ._data import Json
from ._trace import LONGEST_TEXT, MOST


def _as_json(value: Any) -> Any:
    """For a number of another library's, such as numpy's."""
    if hasattr(value, "__index__"):
        return int(value)
    if hasattr(value, "__float__"):
        return float(value)
    raise TypeError(f"arena cannot use an instance of {type(value).__name__} here.")


to_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_as_json).encode
_from_json = json.JSONDecoder().raw_decode


class Link:
    """Takes over standard input and output, so that nothing else in the process can disturb the protocol."""

    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)

    def receive(self) -> Json | None:
        """None once arena has closed the line."""
        line = self._input.readline()
        return _from_json(line.decode())[0] if line else None

    def send_line(self, line: str) -> None:
        self._output.write(f"{line}\n".encode(errors="replace"))
        self._output.flush()

    def call(self, name: str, *args: Any) -> Any:
        self.send_line(to_json({"type": "call", "name": name, "args": args}))
        reply = self.receive()
        if reply is None:
            sys.exit()
        if reply["type"] == "error":
            raise TypeError(reply["message"])
        return reply["value"]


class Printer(io.TextIOBase):
    """Stands in for `sys.stdout`. Each line goes to arena at once, so that it is not lost if the bot then hangs."""

    encoding = "utf-8"

    def __init__(self, link: Link) -> None:
        self._link = link
        self._unfinished = ""
        self._lines = 0
        self.can_call = False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def reconfigure(self, **_settings: object) -> None:
        """It is UTF-8 and unbuffered already."""

    def write(self, text: str) -> int:
        if self._lines < MOST["logs"]:
            *lines, rest = (self._unfinished + text).split("\n")
            self._unfinished = rest[:LONGEST_TEXT]
            for line in lines[: MOST["logs"] - self._lines]:
                self._send(line[:LONGEST_TEXT])
        return len(text)

    def end_request(self) -> None:
        if self._unfinished and self._lines < MOST["logs"]:
            self._send(self._unfinished)
        self._unfinished = ""
        self._lines = 0

    def _send(self, line: str) -> None:
        self._lines += 1
        # A line with a brace could be taken for a message.
        if "{" not in line:
            self._link.send_line(line)
        elif self.can_call:
            self._link.call("trace.log", line)
        else:
            self._link.send_line(f"> {line}")
