"""What one setting of a figure shows, and the sliders that choose it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .._inputs import Scalar, as_float, is_number, refuse
from .axes import Panel
from .marks import Colour, briefly, signed


@dataclass(frozen=True)
class Slider:
    """A control with a list of stops, so that the value shown is the value used."""

    name: str
    label: str
    stops: tuple[float, ...]
    start: float
    #: The stops that are written under it.
    marked: tuple[float, ...]
    #: The least and the most that the figure can show, on a stop or not.
    limits: tuple[float, float]
    unit: str = ""
    whole: bool = False

    @classmethod
    def over(cls, name: str, label: str, stops: Iterable[float], start: float) -> "Slider":
        """A slider that reaches from its first stop to its last, and marks both."""
        values = tuple(float(f"{stop:.12g}") for stop in stops)
        ends = values[0], values[-1]
        return cls(name, label, values, values[0], ends, ends).starting_at(start)

    def text(self, value: float) -> str:
        # Stops that are close beside their size, as round a distant mean, need more digits.
        are_close = self.stops[-1] - self.stops[0] < 0.01 * abs(self.stops[-1])
        return signed(value, 12 if are_close else None) + self.unit

    @property
    def texts(self) -> list[str]:
        return [self.text(stop) for stop in self.stops]

    def checked(self, value: Scalar) -> float:
        least, most = self.limits
        if is_number(value) and least <= as_float(value) <= most:
            if not self.whole:
                return float(value)
            if float(value).is_integer():
                return int(value)
        kind = "a whole number" if self.whole else "a number"
        raise refuse(self.name, value, f"{kind} from {least:g} to {most:g}")

    def starting_at(self, value: Scalar) -> "Slider":
        start = self.checked(value)
        return replace(self, stops=tuple(sorted({*self.stops, start})), start=start)


class Readout(NamedTuple):
    value: Scalar | str
    colour: Colour = "ink"

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else briefly(self.value)


class Frame(NamedTuple):
    """What one setting shows. Every frame has the same marks and readouts, with the same pens."""

    panels: Sequence[Panel]
    readouts: Mapping[str, Readout]
