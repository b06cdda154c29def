"""Learning-rate schedules: from the step and the number of steps to a factor of the peak rate."""

from typing import Annotated

from pydantic import ConfigDict, Field, NonNegativeInt
from pydantic.dataclasses import dataclass

from morphlab.core.kinds import kind

STRICT = ConfigDict(extra="forbid")


@kind("linear")
@dataclass(frozen=True, config=STRICT)
class Linear:
    """Rise over `warmup` steps, hold, and fall to zero over the last `decay` share of training."""

    warmup: NonNegativeInt
    decay: Annotated[float, Field(ge=0, le=1)]

    def __call__(self, step: int, steps: int) -> float:
        return min((step + 1) / max(self.warmup, 1), 1.0, (steps - step) / max(self.decay * steps, 1))


@kind("inverse_square_root")
@dataclass(frozen=True, config=STRICT)
class InverseSquareRoot:
    """Rise over `warmup` steps, then fall with the square root of the step."""

    warmup: NonNegativeInt

    def __call__(self, step: int, steps: int) -> float:
        ratio = (step + 1) / max(self.warmup, 1)
        return min(ratio, ratio**-0.5)
