"""What a step is worth."""

from dataclasses import dataclass

from .._simulation import Simulation
from .._values import Array


@dataclass(frozen=True)
class Transition:
    """All that a reward function is told of one step."""

    #: After the step, with every channel to read.
    sim: Simulation
    #: The pedal and the steering, each from -1 to 1.
    action: Array
    #: Of the step, s.
    seconds: float
    #: To the goal, and how much less that is than before the step, m.
    distance: float
    progress: float
    is_success: bool
    #: Such as "rollover" or "collision".
    crash: str | None


def progress_reward(step: Transition) -> float:
    """0.1 for each meter gained, less 0.05 for each second; 10 for arriving, and -10 for a crash."""
    return 0.1 * step.progress - 0.05 * step.seconds + 10.0 * step.is_success - 10.0 * (step.crash is not None)
