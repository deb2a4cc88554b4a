"""Estimate the posterior mean's loss, the average of Var(x | x̃), even where errors are rare.

Noisy points seldom land halfway between two clean ones. Yet in faint noise, or beside an outlier,
that is where all the loss is. So a quarter of our draws are made there, round the midpoint of a
pair that is chosen by what confusing its two points might cost. The rest are made as nature
makes them, from every point equally. Each draw is then weighted by how much likelier it is in
nature than here. This is importance sampling from a defensive mixture (Hesterberg, 1995).
"""

import math

import numpy as np

from .._inputs import Array
from ..simulation import random_stream
from .posterior import Bells, squared_lengths

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
WIDER = 1.25  # the noise is drawn this much too wide, and reweighted, to cover its tail smoothly


class Midpoints:
    """Distinct points with their chances, in Gaussian noise."""

    def __init__(self, points: Array, chances: Array, sigma2: float) -> None:
        self.points, self.chances, self.sigma2 = points, chances, sigma2
        self.bells = Bells.on(points, sigma2)
        # In noise this faint, `closeness` is accurate even between close neighbours.
        self.ruler = Bells.on(points, 1e-9 * self.bells.half_squares.max())
        self.every = np.arange(len(points))
        # A point in a crowd shares its errors with the crowd, so its pairs count for less.
        self.shares = chances / np.sqrt(self.bells.in_blocks(self._crowds, self.every))
        self.costs = self.bells.in_blocks(lambda i: self._pair_costs(i).sum(axis=0), self.every)
        self.unit = 3 * self.costs.sum()  # in this unit they add up to a third, beside nature's 1

    def estimates(self, repeats: int, draws: int) -> Array:
        """Separate estimates of the loss, each from this many draws."""
        if self.unit == 0:  # less than floats can hold
            return np.zeros(repeats)
        # Like the seeds of a sunflower, these cover all the cases more evenly than chance would.
        # A ticket picks a pair, and what is left of it picks the radius of the noise.
        stream, turns = random_stream(0), np.arange(draws)[:, None]
        tickets = (turns + np.sort(stream.random(repeats))) / draws
        angles = np.ravel(GOLDEN_ANGLE * turns + math.tau * stream.random(repeats))
        first, second, remainder = self._pairs(tickets.ravel())

        d = self.points.shape[1]
        radii = WIDER * np.sqrt(-2 * np.log(remainder))  # as in Box and Muller's method
        in_plane = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])[:, :d]

        def weighed(draw: Array) -> Array:
            noise = np.hstack([in_plane[draw], stream.normal(size=(len(draw), max(0, d - 2)))])
            midpoints = (self.points[first[draw]] + self.points[second[draw]]) / 2
            return self._variances_and_weights(midpoints + math.sqrt(self.sigma2) * noise)

        variances, weights = self.bells.in_blocks(weighed, np.arange(tickets.size)).T
        weights *= remainder ** (WIDER**2 - 1)  # the true noise's density over the wider one's
        by_repeat = np.reshape([variances, weights], (2, draws, repeats))
        return np.average(by_repeat[0], axis=0, weights=by_repeat[1])

    def _squared_distances(self, indices: Array) -> Array:
        """For each of these points, a column with its squared distance from every point."""
        return -2 * self.ruler.closeness(self.points[indices])

    def _crowds(self, indices: Array) -> Array:
        return self.chances @ self.bells.heights(self._squared_distances(indices) / -2)

    def _pair_costs(self, indices: Array) -> Array:
        """For each of these points, a column with its cost beside each later point."""
        squares = self._squared_distances(indices)
        overlaps = self.bells.heights(squares / -8)  # the integral of √(φᵢφⱼ)
        costs = squares * overlaps * np.outer(self.shares, self.shares[indices])
        return np.where(self.every[:, None] > indices, costs, 0)

    def _pairs(self, tickets: Array) -> tuple[Array, Array, Array]:
        """The two points that each rising ticket picks. A point with itself is a natural draw."""
        first, remainder = _pick(self.chances + self.costs / self.unit, tickets)

        def partners(indices: Array) -> Array:
            odds = self._pair_costs(indices) / self.unit
            odds[indices, np.arange(len(indices))] = self.chances[indices]
            picks = [_pick(odds[:, k], remainder[first == i]) for k, i in enumerate(indices)]
            return np.hstack(picks).T

        second, remainder = self.bells.in_blocks(partners, np.unique(first)).T
        return first, second.astype(int), remainder

    def _variances_and_weights(self, noisy: Array) -> Array:
        heights = self.bells.heights(self.bells.closeness(noisy))
        nearest = heights.argmax(axis=0)
        distinct, places = np.unique(nearest, return_inverse=True)
        squares = self._squared_distances(distinct).take(places, axis=1)

        def scatter(factors: Array, table: Array) -> Array:
            """Σ wᵢwⱼ‖xᵢ − xⱼ‖² over pairs. From the nearest point, so that little cancels."""
            mass = factors @ table
            pull = table.T @ (factors[:, None] * self.points) - mass[:, None] * self.points[nearest]
            return np.maximum(mass * (factors @ (table * squares)) - squared_lengths(pull), 0)

        # The two densities lack the same factor, which is the height of the tallest bell.
        natural = self.chances @ heights
        between = scatter(self.shares, np.sqrt(heights)) / self.unit
        variances = scatter(self.chances, heights) / natural**2
        return np.column_stack([variances, natural / (natural + between)])


def _pick(odds: Array, tickets: Array) -> tuple[Array, Array]:
    """The entry on which each ticket from 0 to 1 falls, and how far into that entry."""
    ends = odds.cumsum()
    places = tickets * ends[-1]
    picked = np.searchsorted(ends, places)
    return picked, np.maximum(1 - (ends[picked] - places) / odds[picked], 1e-16)
