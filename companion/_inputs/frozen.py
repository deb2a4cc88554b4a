"""Results that cannot be changed once they have been checked."""

import numpy as np


class Frozen:
    """For a frozen dataclass: its arrays are read-only too, even after pickling or copying."""

    def __post_init__(self) -> None:
        self.__setstate__(vars(self))

    def __setstate__(self, state: dict[str, object]) -> None:
        for value in state.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        vars(self).update(state)
