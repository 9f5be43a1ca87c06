"""How a simulation is shown in a browser."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Live:
    """Each field does what the flag of its name does for `skidpad drive`."""

    #: None takes Skidpad's usual port if that is free, and else any; 0 takes any.
    port: int | None = None
    #: Whether the first step opens the browser.
    open: bool = True
    listen: str = "127.0.0.1"
    #: Required to listen beyond loopback.
    token: str | None = field(default=None, repr=False)
