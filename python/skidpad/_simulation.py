"""One run."""

import copy
import json
import os
import sys
import traceback
import warnings
import weakref
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import Literal, NamedTuple

import numpy as np

from . import _core
from ._display import Display
from ._errors import AssumptionWarning, InputError, SkidpadError
from ._live import Live
from ._panel import Panel
from ._roads import Roads
from ._ros import Ros
from ._truth import Box, Collision, boxes, collisions
from ._values import Array, Path, Quantity, assignments, columns, finite, names, paths, setting, setup
from ._vehicle import Vehicle
from ._world import World


class Channel(NamedTuple):
    unit: str
    meaning: str


class RoadUser(NamedTuple):
    """One of the traffic, or one that the scenario stages."""

    #: The same throughout the run.
    name: str
    #: "car", "van", "truck", "bus", "motorcycle", "bicyclist" or "pedestrian".
    kind: str
    #: Of the ground under its middle, m.
    position: Array
    #: Counterclockwise from east, rad.
    heading: float
    velocity: Array
    #: Length, width and height, m.
    size: Array
    #: What its brakes do, m/s².
    braking: float
    is_hit: bool


def road_user(name: str, kind: str, it: list[float], is_hit: bool) -> RoadUser:
    return RoadUser(name, kind, np.array(it[:3]), it[3], np.array(it[4:7]), np.array(it[7:10]), it[10], is_hit)


@dataclass(frozen=True)
class Report:
    """How a run went, as `skidpad run --json` gives it."""

    outcome: Literal["passed", "failed", "finished"]
    #: Why it failed or what it first ran into, in a word such as "rollover".
    cause: str | None
    #: s.
    time: float
    digest: str
    metrics: dict[str, float]
    #: Why a metric is left out, and whatever else bears on how to read them.
    warnings: list[str]


class Snapshot:
    """A simulation at one instant, with the commands that led there. It can be restored any number of times."""

    def __init__(self, run: _core.Run) -> None:
        self._run = run

    @property
    def time(self) -> float:
        return self._run.time

    def __repr__(self) -> str:
        return f"<Snapshot at {self.time:g} s>"


class Simulation:
    """A scenario with its vehicles and its world. Each argument does what the flag of its name does for `skidpad run`.

    With `live`, a person watches or drives in the browser, and stepping keeps to the clock.
    With `ros`, its sensors are ROS 2 topics on Zenoh, and drive commands come back from there.
    """

    #: Where Zenoh has its ROS 2 topics, such as "tcp/127.0.0.1:7447"; until `close`.
    ros_endpoint: str | None = None

    def __init__(
        self,
        scenario: Path | None = None,
        *,
        vehicle: Path | None = None,
        world: Path | None = None,
        set: Mapping[str, object] | Iterable[str] = (),
        inputs: Path | None = None,
        driver: Literal["careful", "reckless", "autonomous"] | None = None,
        duration: float | None = None,
        seed: int = 0,
        live: bool | Live = False,
        ros: bool | Ros = False,
    ) -> None:
        if live and duration is not None:
            raise InputError("duration: a live simulation has no end of its own; use `run(seconds=...)`")
        named = setup(seed, scenario=scenario, vehicle=vehicle, world=world, inputs=inputs, driver=driver)
        self._run = self._start(json.dumps(named | {"set": assignments(set), "person": bool(live)}), duration)
        self._panel = Panel(self._run)
        self._is_stopping = False
        for warning in self._run.warnings():
            warnings.warn(warning, AssumptionWarning, stacklevel=2)

        if ros:
            way = ros if isinstance(ros, Ros) else Ros()
            self.ros_endpoint = self._run.open_ros(way.port, way.router, way.real_time)

        how = live if isinstance(live, Live) else Live()
        self._url = self._run.serve(how.listen, how.port, how.token) if live else None
        #: Until the first step of a live simulation: whether that opens the browser.
        self._opens: bool | None = how.open
        if live:
            weakref.finalize(self, self._run.close, None)

    def _start(self, choices: str, duration: float | None) -> _core.Run:
        return _core.Run(choices, duration)

    # Stepping

    @property
    def time(self) -> float:
        """Simulated, s."""
        return self._run.time

    @property
    def ended(self) -> bool:
        """Whether the scenario has been decided, or its time is up."""
        return self._run.ended

    def step(self, seconds: float = 0.01) -> None:
        """Simulates this much more, to the nearest millisecond, or until the run ends. Other threads run meanwhile."""
        if self._url is None:
            self._run.step(seconds)
        else:
            self._show()
            self._run.step(seconds)
            self._panel._listen()
        self._pass_on_warnings()

    def _pass_on_warnings(self) -> None:
        for warning in self._run.ros_warnings() if self.ros_endpoint else ():
            warnings.warn(warning, AssumptionWarning, stacklevel=3)

    def record(self, seconds: float, channels: Iterable[str] | None = None, *, rate: float = 100) -> dict[str, Array]:
        """Steps, and gives `time` and these channels, or all, from the present instant to the last one."""
        chosen = list(dict.fromkeys(["time", *(self.channels if channels is None else names(channels))]))
        self._show()
        rows = self._run.record(seconds, chosen, rate)
        self._panel._listen()
        self._pass_on_warnings()
        return columns(chosen, rows)

    def run(
        self,
        *hooks: Callable[["Simulation"], object],
        seconds: float | None = None,
        heartbeat: float = 0.01,
        out: Path | Iterable[Path] = (),
        channels: Iterable[str] | None = None,
        rate: float = 100,
        average: bool = False,
    ) -> Report:
        """Calls each hook with this simulation, steps by one heartbeat, and so on until `stop`, `seconds` or the end.

        Without `seconds` it lasts as long as `skidpad run` would, or if it is live, until Ctrl-C. However it ends, an
        exception included, the files `out` are written as by `save`.
        """
        for hook in hooks:
            if not callable(hook):
                raise InputError(
                    f"a hook is a function of the simulation, and {hook!r} is none; for a time, use `seconds=`"
                )
        beat = _core.ticks("heartbeat", heartbeat)
        left = self._run.usual_ticks_left() if seconds is None else _core.ticks("seconds", seconds)
        logs = paths(out), None if channels is None else names(channels), rate, average
        self._run.begin_logs(left, *logs)
        self._is_stopping = False
        try:
            while left > 0 and not self.ended:
                for hook in hooks:
                    hook(self)
                if self._is_stopping:
                    break
                ticks = min(beat, left) if hooks or self._url else left
                self.step(ticks / _core.TICK_RATE)
                left -= ticks
        except BaseException as error:
            self._keep(logs, error)
            raise
        self._show_panel()
        self._run.save(*logs)
        return self.report()

    def _keep(self, logs: tuple[list[str], list[str] | None, float, bool], error: BaseException) -> None:
        # After Ctrl-C the page stays attached, so that a notebook can go on.
        if isinstance(error, Exception):
            self._close(error)
        try:
            self._run.save(*logs)
        except SkidpadError as other:
            # The script's own exception is the one to see.
            print(f"The log was not kept: {other}", file=sys.stderr)

    def stop(self) -> None:
        """Makes `run` return, once the hooks of this heartbeat have been called."""
        self._is_stopping = True

    # Reading

    def __getitem__(self, channel: str) -> float:
        """A channel's present value. With several vehicles, a channel is `NAME/speed`; a bare one is the first's."""
        return self._run.value(channel)

    def __contains__(self, channel: str) -> bool:
        return self._run.has(channel)

    # Or Python would try `self[0]`, `self[1]` and so on.
    __iter__ = None

    def read(self, channels: Iterable[str] | None = None) -> Array:
        """The present values of these channels, or of all in the order of `channels`."""
        return np.array(self._run.values(list(self.channels) if channels is None else names(channels)))

    @property
    def channels(self) -> dict[str, Channel]:
        """By name, in the order of a CSV log's header."""
        return {name: Channel(unit, meaning) for name, unit, meaning in self._run.channels()}

    @property
    def crash(self) -> str | None:
        """The cause of the driven vehicle's last crash that counted, such as "rollover"."""
        return self._run.crash

    @property
    def digest(self) -> str:
        """A hash of the physical state. Within one release, the same run gives the same one everywhere."""
        return self._run.digest

    def report(self) -> Report:
        """How the run went, were it to end now."""
        return Report(*self._run.report())

    @property
    def world(self) -> World:
        return World(self._run)

    def road_users(self) -> list[RoadUser]:
        """Everyone on or by the roads who is not one of `vehicles`, as they are now."""
        return [road_user(*user) for user in self._run.road_users()]

    @property
    def roads(self) -> Roads:
        return Roads(self._run)

    @property
    def display(self) -> Display:
        """An experiment's dialog tasks and detection task."""
        return Display(self._run)

    def boxes(self) -> list[Box]:
        """The true box of every vehicle and road user, in the world's axes."""
        return boxes(self._run)

    def collisions(self) -> list[Collision]:
        """What `vehicles` have run into so far, or been hit by; the latest thousand, oldest first."""
        return collisions(self._run)

    # Driving and changing

    def spawn(
        self,
        name: str,
        vehicle: Path = "sedan",
        *,
        x: float,
        y: float,
        heading: float = 0.0,
        speed: float = 0.0,
        driver: str | None = None,
        set: Mapping[str, object] | Iterable[str] = (),
        v2v: bool = True,
    ) -> Vehicle:
        """Adds a vehicle, settled, on top of whatever is at that point. The keys of `set` begin with `vehicle.`."""
        at = finite(x=x, y=y, heading=heading, speed=speed)
        newcomer = {"name": name, "vehicle": os.fspath(vehicle), "set": assignments(set), "at": at, "driver": driver}
        _core.spawn(self._run, json.dumps(newcomer | {"has_radio": bool(v2v)}))
        return Vehicle(self._run, name)

    def remove(self, vehicle: str | Vehicle) -> None:
        """Takes any vehicle away but the first and the one that is driven."""
        name = vehicle.name if isinstance(vehicle, Vehicle) else vehicle
        self._run.send(json.dumps({"type": "remove", "vehicle": name}))

    @property
    def vehicle(self) -> Vehicle:
        """The one that is driven: the first, until a switch."""
        return Vehicle(self._run, self._run.driven)

    @property
    def vehicles(self) -> dict[str, Vehicle]:
        return {name: Vehicle(self._run, name) for name in self._run.vehicles()}

    def switch(self, name: str) -> None:
        """Makes another vehicle the one that is driven."""
        self._run.send(json.dumps({"type": "switch", "to": name}))

    def set_inputs(self, **inputs: Quantity | None) -> None:
        """As `Vehicle.set_inputs`, for the one that is driven."""
        self._run.hold(None, inputs)

    def tune(self, key: str, value: object) -> None:
        """Changes a parameter, by its key for `set`, while the vehicles go on as they are. None takes that back."""
        self._run.send(json.dumps({"type": "tune", "key": key, "value": "" if value is None else setting(key, value)}))

    def add_channel(self, name: str, unit: str = "") -> None:
        """Adds a channel of the script's own to logs and plots. Set it by `sim[name] = value`; until then it is NaN."""
        self._run.add_channel(name, unit)

    def __setitem__(self, channel: str, value: float) -> None:
        self._run.publish(channel, value)

    # Keeping

    def snapshot(self) -> Snapshot:
        return Snapshot(self._run.copy())

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back, or forward, to that instant. Logs then hold the way that led to it, and what follows."""
        if not isinstance(snapshot, Snapshot):
            raise InputError(f"{snapshot!r} is not a snapshot; take one with `snapshot()`")
        self._run.restore(snapshot._run)

    def log(
        self, channels: Iterable[str] | None = None, *, rate: float = 100, average: bool = False
    ) -> dict[str, Array]:
        """The whole run so far, with the columns and rows of its CSV log. It is simulated again for this."""
        return columns(*self._run.log(None if channels is None else names(channels), rate, average))

    def save(
        self, *files: Path, channels: Iterable[str] | None = None, rate: float = 100, average: bool = False
    ) -> None:
        """Writes the whole run so far to each file, as `.csv`, `.mcap` or `.html`. It is simulated again for this."""
        self._run.save(paths(files), None if channels is None else names(channels), rate, average)

    def __getstate__(self) -> dict[str, object]:
        """A copy has no page."""
        return {**vars(self), "_url": None, "ros_endpoint": None}

    def __copy__(self) -> "Simulation":
        """Two simulations cannot share a state, so this is a deep copy too."""
        return copy.deepcopy(self)

    # The page

    @property
    def panel(self) -> Panel:
        """For the script's own sliders, switches, choices, read-outs and plots."""
        return self._panel

    @property
    def url(self) -> str | None:
        """Of the page, for as long as this simulation is live."""
        return self._url

    def _show(self) -> None:
        if self._url is not None and self._opens is not None:
            opens, self._opens = self._opens, None
            print(f"Skidpad is at {self._url}", file=sys.stderr, flush=True)
            if opens and (reason := _core.open_browser(self._url)):
                print(f"Open that address in a browser; none was opened here, since {reason}.", file=sys.stderr)
        self._show_panel()

    def _show_panel(self) -> None:
        if self._url is not None:
            self._panel._show()

    def close(self) -> None:
        """Tells the page that the script has ended, and frees the port. From then on steps are headless."""
        self._close(None)

    def _close(self, error: BaseException | None) -> None:
        if self.ros_endpoint is not None:
            self.ros_endpoint = None
            self._run.close_ros()
        if self._url is not None:
            self._show_panel()
            self._url = None
            self._run.close("".join(traceback.format_exception(error)) if isinstance(error, Exception) else None)

    def __enter__(self) -> "Simulation":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._close(error)

    def __repr__(self) -> str:
        return f"<Simulation of {', '.join(self._run.vehicles())} at {self.time:g} s{', ended' if self.ended else ''}>"
