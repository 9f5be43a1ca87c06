"""An experiment's dialog tasks and detection task, for a script that stands in for the participant."""

import json
from typing import NamedTuple

from . import _core
from ._errors import InputError


class Dialog(NamedTuple):
    """One menu of a dialog task. It does not tell the right answer."""

    #: What the driver has been asked to do.
    task: str
    title: str
    options: list[str]
    #: Counted from 0, of so many.
    step: int
    steps: int


class Display:
    """Get it from `Simulation.display`."""

    def __init__(self, run: _core.Run) -> None:
        self._run = run

    @property
    def dialog(self) -> Dialog | None:
        """The menu that waits for a choice."""
        shown, _ = _core.display(self._run)
        return Dialog(*shown) if shown else None

    def choose(self, option: str) -> None:
        """Touches one of the menu's options. A wrong one counts in `task_errors`, and the menu stays."""
        dialog = self.dialog
        if dialog is None:
            raise InputError("no dialog task is under way; wait until `dialog` is not None")
        if option not in dialog.options:
            raise InputError(f"{option!r} is not in this menu; choose one of {dialog.options}")
        self._run.send(json.dumps({"type": "dialog", "press": {"touch": dialog.options.index(option)}}))

    @property
    def is_lit(self) -> bool:
        """Whether the detection task's light is on."""
        return _core.display(self._run)[1]

    def respond(self) -> None:
        """Presses the detection task's button."""
        self._run.send(json.dumps({"type": "detect"}))
