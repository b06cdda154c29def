"""One row of speed.csv."""


def compare(work: str, peer: str, unit: str, ours: float, theirs: float) -> dict:
    """A ratio above 1 is in morphlab's favour, whether the unit is a rate or seconds."""
    ratio = ours / theirs if unit.endswith("/s") else theirs / ours
    figures = {"morphlab": round(ours, 2), "peer_value": round(theirs, 2), "ratio": round(ratio, 2)}
    row = {"work": work, "peer": peer, "unit": unit, **figures}
    print(*row.values(), sep=" | ", flush=True)
    return row
