"""The settings of the network. Without `copy` and `local` it is that of Acikgoz et al. (2022)."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Gt, Interval

type Size = Annotated[int, Gt(0)]
type Share = Annotated[float, Interval(ge=0, lt=1)]


@dataclass(frozen=True)
class Architecture:
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012  (as a dict, loading a model needs no pydantic)

    width: Size
    heads: Size
    feed_forward: Size
    layers: Size
    dropout: Share
    letter_dropout: Share
    """How often training hides a letter, which is how the model learns to treat one it has never seen."""
    copy: bool
    """Put the source positions in the output softmax, and favour those that continue the output."""
    local: bool
    """Give each symbol its neighbours and rotary positions, and each output step a sum of the tags."""
    cursor: bool = False
    """Guide copying by one place in the source. Without it, every match of the last symbols is a guide."""

    def __post_init__(self) -> None:
        if self.width % (2 * self.heads):
            raise ValueError(f"width must be a multiple of {2 * self.heads}: twice the heads")
