"""Place labels near their points so that none covers another label or a point."""

import numpy as np

# As parts of the plot's width and height, on the narrowest screen that we support.
_CHARACTER, _LINE, _POINT = 0.019, 0.042, 0.018
_RINGS = np.arange(0.035, 0.6, 0.02)
_ANGLES = np.radians(np.arange(0, 360, 20))


def place_labels(
    anchors: np.ndarray, texts: list[str], points: np.ndarray
) -> list[np.ndarray | None]:
    """For each anchor, its label's box as (left, bottom, right, top), or None if there is no room.

    All positions run from 0 to 1. Earlier labels get the nearer places.
    """
    taken = np.c_[points - _POINT, points + _POINT]
    around = np.array([(r * np.cos(a), r * np.sin(a)) for r in _RINGS for a in _ANGLES])
    boxes: list[np.ndarray | None] = []
    for anchor, text in zip(anchors, texts, strict=True):
        width = _CHARACTER * len(text)
        left = anchor[0] + around[:, 0] - width * (around[:, 0] < 0)
        bottom = anchor[1] + around[:, 1] - _LINE / 2
        tried = np.c_[left, bottom, left + width, bottom + _LINE]
        apart = (tried[:, None, 2:] <= taken[:, :2]) | (tried[:, None, :2] >= taken[:, 2:])
        free = apart.any(axis=2).all(axis=1) & ((tried >= 0) & (tried <= 1)).all(axis=1)
        clear = free & ~_crosses(anchor, around, points)
        free = clear if clear.any() else free
        boxes.append(tried[free.argmax()] if free.any() else None)
        if free.any():
            taken = np.vstack([taken, tried[free.argmax()]])
    return boxes


def _crosses(anchor: np.ndarray, lines: np.ndarray, points: np.ndarray) -> np.ndarray:
    """For each line from the anchor, whether it passes through another point."""
    others = (points - anchor)[np.hypot(*(points - anchor).T) > _POINT]
    along = np.clip(lines @ others.T / (lines**2).sum(axis=1, keepdims=True), 0, 1)
    gaps = along[:, :, None] * lines[:, None, :] - others
    return np.asarray((np.hypot(gaps[..., 0], gaps[..., 1]) < _POINT).any(axis=1))
