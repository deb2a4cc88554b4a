"""Settle which clean point is nearer to a noisy one, where a matrix product cannot.

A product gives squared distances with an error in proportion to the size of the whole data set.
In faint noise, or beside a distant point, that is too coarse for the points that compete. For
those alone we use ‖y − a‖² − ‖y − b‖² = (b − a)ᵀ((y − a) + (y − b)), which subtracts before it
multiplies. It is the usual cure for cancellation: see Higham, Accuracy and Stability of Numerical
Algorithms (2002), chapter 1.
"""

import numpy as np

from .._inputs import Array

BLOCK = 2**16  # coordinates of pairs held at a time


def mend(closeness: Array, noisy: Array, points: Array, margin: float) -> None:
    """Recompute, in place, the entries that lie within `margin` of the top of their column.

    closeness[j, i] is (‖yᵢ − nearest‖² − ‖yᵢ − xⱼ‖²)/2, so each column's top is 0.
    """
    rivals, targets = np.divmod(np.flatnonzero(closeness >= -margin), len(noisy))
    blocks = np.array_split(np.arange(len(rivals)), 1 + len(rivals) * noisy.shape[1] // BLOCK)
    gaps, nearest = closeness[rivals, targets], np.zeros(len(noisy), int)
    for _ in range(4):  # if a rival turns out to be the nearer, measure again from it
        nearest[targets[gaps == 0]] = rivals[gaps == 0]
        for pairs in blocks:
            y, a, b = noisy[targets[pairs]], points[nearest[targets[pairs]]], points[rivals[pairs]]
            gaps[pairs] = np.einsum("ij,ij->i", b - a, (y - a) + (y - b)) / 2
        lead = np.zeros(len(noisy))
        np.maximum.at(lead, targets, gaps)
        gaps -= lead[targets]
        if not lead.any():
            break
    closeness[rivals, targets] = gaps
