"""What can go wrong. Tracebacks name these by the module from which they are imported."""


class SkidpadError(Exception):
    """The work could not be done. It is also the base of the other errors."""

    __module__ = "skidpad"


class InputError(SkidpadError, ValueError):
    """A name, file or value is wrong. Nothing was changed, and the text gives the place and the remedy."""

    __module__ = "skidpad"


class DivergedError(SkidpadError):
    """A number stopped being finite. The simulation stays at its last good state."""

    __module__ = "skidpad"


class AssumptionWarning(UserWarning):
    """Something was assumed or repaired while a file was read."""

    __module__ = "skidpad"
