"""A script's own controls in the page's panel. Without a page they keep the values that the script gives them."""

import json
import math
import numbers
from collections.abc import Iterable
from typing import Generic, TypeVar

from . import _core
from ._errors import InputError
from ._values import names

_Value = TypeVar("_Value")
_MOST_CONTROLS = 64
#: As many as the page shows, and as it has colors for on one plot.
_MOST_PLOTS = 6
_MOST_LINES = 5


class _Control(Generic[_Value]):
    def __init__(self, label: str, value: _Value, **look: object) -> None:
        self._look = {"kind": type(self).__name__.lower(), "label": str(label), **look}
        self.value = value

    @property
    def value(self) -> _Value:
        """What the person or the script last set."""
        return self._value

    @value.setter
    def value(self, value: _Value) -> None:
        self._value = self._checked(value)

    def _checked(self, value: object) -> _Value:
        raise NotImplementedError

    def _refuse(self, value: object, remedy: str) -> InputError:
        return InputError(f"{self._look['label']}: {value!r} will not do; {remedy}")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._look['label']!r}: {self._value!r}>"


class Slider(_Control[float]):
    """A number within a range."""

    def __init__(self, label: str, low: float, high: float, value: float, step: float, unit: str) -> None:
        if not (math.isfinite(high - low) and 0 < step <= high - low):
            raise InputError(f"{label}: a slider runs from a lower number to a higher one, in steps above 0")
        self._range = float(low), float(high)
        super().__init__(label, value, low=float(low), high=float(high), step=float(step), unit=str(unit))

    def _checked(self, value: object) -> float:
        low, high = self._range
        if not (isinstance(value, numbers.Real) and low <= float(value) <= high):
            raise self._refuse(value, f"it runs from {low:g} to {high:g}")
        return float(value)


class Switch(_Control[bool]):
    """On or off."""

    def _checked(self, value: object) -> bool:
        if value not in (True, False):
            raise self._refuse(value, "use True or False")
        return bool(value)


class Choice(_Control[str]):
    """One of a few words."""

    def __init__(self, label: str, options: list[str], value: str) -> None:
        self._options = options
        super().__init__(label, value, options=options)

    def _checked(self, value: object) -> str:
        if value not in self._options:
            raise self._refuse(value, f"use one of {self._options}")
        return str(value)


class Readout(_Control[float | str | None]):
    """A number or a text that the script shows. None shows a dash."""

    def _checked(self, value: object) -> float | str | None:
        if isinstance(value, numbers.Real) and not isinstance(value, bool):
            return float(value) if math.isfinite(value) else None
        return None if value is None else str(value)


_Added = TypeVar("_Added", Slider, Switch, Choice, Readout)


class Panel:
    """Controls appear in the order in which they are added. A restored snapshot leaves them as they are."""

    def __init__(self, run: _core.Run) -> None:
        self._run = run
        self._controls: list[Slider | Switch | Choice | Readout] = []
        self._plots: list[dict[str, object]] = []
        self._shown: object = None

    def slider(
        self, label: str, low: float, high: float, value: float | None = None, *, step: float = 0, unit: str = ""
    ) -> Slider:
        """It starts at `value`, or else at `low`. Without a `step` it has a hundred."""
        return self._add(Slider(label, low, high, low if value is None else value, step or (high - low) / 100, unit))

    def switch(self, label: str, value: bool = False) -> Switch:
        return self._add(Switch(label, value))

    def choice(self, label: str, options: Iterable[str], value: str | None = None) -> Choice:
        """It starts at `value`, or else at the first option."""
        words = names(options)
        if not words or len(set(words)) < len(words) or not all(isinstance(word, str) for word in words):
            raise InputError(f"{label}: a choice needs options, each a different text")
        return self._add(Choice(label, words, words[0] if value is None else value))

    def readout(self, label: str, *, unit: str = "", decimals: int = 2) -> Readout:
        if decimals not in range(13):
            raise InputError(f"{label}: a read-out has from 0 to 12 decimals")
        return self._add(Readout(label, None, unit=str(unit), decimals=int(decimals)))

    def plot(self, *channels: str, x: str = "time") -> None:
        """Opens a live plot of these channels. The script's plots take the place of the page's usual ones."""
        if not 1 <= len(channels) <= _MOST_LINES or len(self._plots) == _MOST_PLOTS:
            raise InputError(f"the panel has room for {_MOST_PLOTS} plots, each of 1 to {_MOST_LINES} channels")
        across, *lines = self._run.names([x, *channels])
        self._plots.append({"x": across, "y": lines})

    def _add(self, control: _Added) -> _Added:
        if len(self._controls) == _MOST_CONTROLS:
            raise InputError(f"the panel has room for {_MOST_CONTROLS} controls; add each one once, outside the hook")
        self._controls.append(control)
        return control

    def _show(self) -> None:
        state = [control._value for control in self._controls], len(self._plots)
        if state != self._shown:
            self._shown = state
            controls = [{**control._look, "value": control._value} for control in self._controls]
            self._run.show(json.dumps({"controls": controls, "plots": self._plots}))

    def _listen(self) -> None:
        for index, value in self._run.adjustments():
            control = self._controls[index] if index < len(self._controls) else None
            if control is None or isinstance(control, Readout):
                continue
            try:
                control.value = json.loads(value)
            except InputError:
                # A page must not be able to stop the script. It is told again what the value is.
                self._shown = None
