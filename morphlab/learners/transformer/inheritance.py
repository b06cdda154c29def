"""Starting a network from the weights of one that has another vocabulary."""

from collections.abc import Hashable
from dataclasses import asdict

import torch

from morphlab.core.errors import UserError
from morphlab.learners.transformer.network import CharacterTransformer


@torch.no_grad()
def inherit(network: CharacterTransformer, parent: CharacterTransformer) -> None:
    """Copy the parent's layers, and its embeddings of the symbols and tags that both know."""
    ours, others = asdict(network.architecture), asdict(parent.architecture)
    if unlike := [key for key in ours if ours[key] != others[key] and "dropout" not in key]:
        settings = " ".join(f"model.network.{key}={str(others[key]).lower()}" for key in unlike)
        raise UserError(f"The network to start from has another shape. Add {settings}.")
    weights = parent.state_dict()
    for name, weight in network.named_parameters():
        own, theirs = _rows(network, name), {row: i for i, row in enumerate(_rows(parent, name))}
        if not own:
            weight.copy_(weights[name])
            continue
        shared = [i for i, row in enumerate(own) if row in theirs]
        weight[shared] = weights[name][[theirs[own[i]] for i in shared]].to(weight)


def _rows(network: CharacterTransformer, name: str) -> list[Hashable]:
    """What each row of an embedding table stands for. Empty for any other weight."""
    vocabulary, count = network.vocabulary, len(network.get_parameter(name))
    if name.endswith("parts"):
        return [*vocabulary.symbols[: vocabulary.first_tag], *((part,) for part in vocabulary.parts)]
    if not name.endswith("context"):
        return []
    places = range(3 if name == "source_context" else 2)
    symbols = [(symbol, i >= vocabulary.first_tag) for i, symbol in enumerate(vocabulary.symbols)]
    neighbours = [(place, symbol) for place in places for symbol in symbols]
    return [*neighbours, *range(count - len(neighbours))]
