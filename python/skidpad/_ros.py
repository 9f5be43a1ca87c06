"""How a simulation meets ROS 2."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Ros:
    """Give one as `Simulation(ros=...)`. `ros=True` is the same as `Ros()`."""

    #: The loopback port on which Zenoh listens. 0 takes any free one; `Simulation.ros_endpoint` says which.
    port: int = 7447
    #: "HOST:PORT" of a Zenoh router, or of the ROS 2 bridge, to connect to in place of listening.
    router: str | None = None
    #: Whether stepping keeps to the clock. Without that, the script can wait for its nodes between steps.
    real_time: bool = True
