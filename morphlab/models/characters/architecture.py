"""The settings of the network. Without `copy` and `local` it is that of Acikgoz et al. (2022)."""

from dataclasses import dataclass

from morphlab.errors import UserError


@dataclass(frozen=True)
class Architecture:
    width: int
    heads: int
    feed_forward: int
    layers: int
    dropout: float
    letter_dropout: float
    """How often training hides a letter, which is how the model learns to treat one it has never seen."""
    copy: bool
    """Put the source positions in the output softmax, and favour those that continue the output."""
    local: bool
    """Give each symbol its neighbours and rotary positions, and each output step a sum of the tags."""

    def __post_init__(self) -> None:
        if min(self.width, self.heads, self.feed_forward, self.layers) < 1:
            raise UserError("model.network's width, heads, feed_forward and layers must each be above 0.")
        if self.width % (2 * self.heads):
            raise UserError(f"model.network.width must be a multiple of {2 * self.heads}: twice the heads.")
        if not (0 <= self.dropout < 1 and 0 <= self.letter_dropout < 1):
            raise UserError("model.network's dropout and letter_dropout must be at least 0 and below 1.")
