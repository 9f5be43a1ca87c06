"""An agent of a shared world."""

import json
import os
import warnings
import weakref
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from . import _core
from ._errors import InputError, SkidpadError
from ._simulation import Report, RoadUser, Simulation, Snapshot, road_user
from ._values import Array, Path


class Listing(NamedTuple):
    """One of a hub's agents."""

    name: str
    #: Its title, such as "Sedan".
    vehicle: str
    #: As `RoadUser.kind`.
    kind: str
    status: Literal["present", "slow", "dropped"]


class SharedSimulation(Simulation):
    """A simulation whose vehicle is one agent of a hub's world. Get one from `join`.

    Its steps wait for the hub at each marker.
    """

    def __init__(self, address: str, name: str, token: str | None, keep_log: bool, choices: dict[str, Any]) -> None:
        self._hub = (address, token, name)
        self._keeps_log = keep_log
        super().__init__(**choices)
        # A pickle must not carry the hub's secret.
        self._hub = (address, None, name)
        weakref.finalize(self, self._run.close, None)

    def _start(self, choices: str, duration: float | None) -> _core.Run:
        return _core.Run.join(self._hub, choices, duration, self._keeps_log)

    @property
    def name(self) -> str:
        """What the others call it."""
        return self._hub[2]

    def _pass_on_warnings(self) -> None:
        super()._pass_on_warnings()
        for note in self._run.hub_notes():
            warnings.warn(note, RuntimeWarning, stacklevel=3)

    def peers(self) -> list[RoadUser]:
        """The other agents within the hub's range, as they are now, by name."""
        return [road_user(*peer) for peer in self._run.peers()]

    def roster(self) -> list[Listing]:
        """Every agent, near or far, and the last to be dropped."""
        return [Listing(**listing) for listing in json.loads(self._run.roster())]

    def restore(self, snapshot: Snapshot) -> None:
        raise SkidpadError("a shared world's time cannot be taken back; `vehicle.place` puts this agent elsewhere")

    def log(self, channels: Iterable[str] | None = None, **options: Any) -> dict[str, Array]:
        self._require_log()
        return super().log(channels, **options)

    def save(self, *files: Path, **options: Any) -> None:
        self._require_log()
        super().save(*files, **options)

    def run(self, *hooks: Callable[[Simulation], object], **options: Any) -> Report:
        if options.get("out"):
            self._require_log()
        return super().run(*hooks, **options)

    def _require_log(self) -> None:
        if not self._keeps_log:
            raise InputError("this agent joined with `keep_log=False`; `record` gives channels as it goes")

    def close(self) -> None:
        """Leaves the shared world, which ends the run. Its logs can still be saved."""
        self._close(None)

    def _close(self, error: BaseException | None) -> None:
        self._run.close(None)


def join(
    address: str = "127.0.0.1",
    *,
    name: str | None = None,
    token: str | None = None,
    keep_log: bool = True,
    **choices: Any,
) -> SharedSimulation:
    """Brings one agent into the world of the hub at `HOST` or `HOST:PORT`, and returns once time has begun.

    `choices` are those of `Simulation`, such as `vehicle`, `set`, `driver` and `duration`, but for the hub's own.
    `token` is by default `$SKIDPAD_TOKEN`. With `keep_log`, all that the agent hears is kept for `log` and `save`.
    """
    for key in ("scenario", "world", "live"):
        if key in choices:
            raise InputError(f"{key}: the hub chooses the scenario and the world, and serves the page")
    name = f"agent-{os.getpid()}-{os.urandom(2).hex()}" if name is None else name
    return SharedSimulation(address, name, token or os.environ.get("SKIDPAD_TOKEN") or None, keep_log, choices)
