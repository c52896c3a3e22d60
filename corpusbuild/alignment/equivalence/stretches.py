"""From a value for each token of a bead's two sides to a few numbers for the bead."""

import numpy as np

from corpusbuild.alignment.runs import Features, Floats, Ints, compiled


@compiled
def heaviest_stretch(values: Floats, owners: Ints, count: int) -> Floats:
    """Return each owner's largest sum of consecutive values, or zero if none is positive."""
    heaviest = np.zeros(count)
    running = 0.0
    for at in range(len(values)):
        running = max(running if at and owners[at] == owners[at - 1] else 0.0, 0.0) + values[at]
        heaviest[owners[at]] = max(heaviest[owners[at]], running)
    return heaviest


def of_both_sides(source: Features, target: Features, deviation: Floats) -> Features:
    """No weight may know which language is the source. `deviation` is positive where the target is too long."""
    features = {}
    towards_target = (deviation / 0.3).clip(-1, 1)
    for name in source:
        features[f"{name}, higher side"] = np.maximum(source[name], target[name])
        # Fitted freely, a stretch on the better side would count in a bead's favour: it makes the two more alike.
        if not name.endswith("stretch"):
            features[f"{name}, lower side"] = np.minimum(source[name], target[name])
        features[f"{name}, longer side"] = (target[name] - source[name]) * towards_target
    return features
