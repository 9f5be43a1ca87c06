"""Skidpad, the vehicle simulator, from Python.

    sim = skidpad.Simulation(vehicle="sedan", set={"start.speed": "80 km/h"})
    sim.set_inputs(brake=1)
    stop = sim.record(4.0, ["x", "speed"])

Numbers are SI and radians; x is forward or east, y left or north, and z up. The names here, in `skidpad.gym` and in
`skidpad.sensors` are public. The modules whose names begin with an underscore are not. Later releases may add fields
at the end of a named tuple, so read them by name.
"""

from . import sensors
from ._core import __version__
from ._display import Dialog, Display
from ._errors import AssumptionWarning, DivergedError, InputError, SkidpadError
from ._live import Live
from ._panel import Choice, Panel, Readout, Slider, Switch
from ._radio import Message, Radio, SafetyMessage
from ._roads import Lane, LanePoint, Line, Roads, Route, Signal
from ._ros import Ros
from ._share import Listing, SharedSimulation, join
from ._simulation import Channel, Report, RoadUser, Simulation, Snapshot
from ._sweep import sweep
from ._truth import Box, Collision
from ._vehicle import Vehicle, Wheel
from ._world import Ground, Hits, World

__all__ = [
    "AssumptionWarning",
    "Box",
    "Channel",
    "Choice",
    "Collision",
    "Dialog",
    "Display",
    "DivergedError",
    "Ground",
    "Hits",
    "InputError",
    "Lane",
    "LanePoint",
    "Line",
    "Listing",
    "Live",
    "Message",
    "Panel",
    "Radio",
    "Readout",
    "Report",
    "RoadUser",
    "Roads",
    "Ros",
    "Route",
    "SafetyMessage",
    "SharedSimulation",
    "Signal",
    "Simulation",
    "SkidpadError",
    "Slider",
    "Snapshot",
    "Switch",
    "Vehicle",
    "Wheel",
    "World",
    "__version__",
    "join",
    "sensors",
    "sweep",
]
