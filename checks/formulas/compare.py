"""Whether one step of a chain, such as A = B or A ≈ B, holds where the text states it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np
from lark import Tree

from .evaluate import NEAR, average, free_indices, index_values, value
from .notation import Node, expression, split, symbols
from .scope import Scope
from .world import Value, World

TRIALS = 3
TOLERANCE = 1e-6  # gradients and integrals are numerical
ORDERS: dict[str, Callable[[Value, Value], bool]] = {
    "<": lambda a, b: a < b,
    ">": lambda a, b: a > b,
    r"\le": lambda a, b: a <= b + 1e-9,  # equal values may differ by rounding
    r"\ge": lambda a, b: a >= b - 1e-9,
}


def mismatch(left: Node, relation: str, right: Node, scope: Scope, numeric: bool) -> str | None:
    """The two values and where they differ, or None if the step holds.

    A step that quotes numbers is about the page's data. So is one that only equates two names in a
    chain that is `numeric`, as in L(I) = L(0) = 5. Any other is a law, and must hold for any data.
    """
    only_names = numeric and {left.data, right.data} <= {"symbol", "call"}
    written = {split(symbol)[0] for side in (left, right) for symbol in symbols(side)}
    lists_points = relation == r"\in" and r"\lambda_" not in written
    law = not (has_numbers(left) or has_numbers(right) or only_names or lists_points)
    asymptotic = relation == r"\approx" and not is_literal(right)
    if (asymptotic or relation == r"\to") and not scope.has_limit:
        raise ValueError(
            r'it needs a limit before it in its section, such as "As $\sigma^2 \to 0$"'
        )
    nearness = None  # to any limit in force; a law must hold away from it too
    if asymptotic:
        nearness = NEAR
    elif relation == r"\to" or not law:
        nearness = NEAR**2
    if r"\sigma" in written:  # then it speaks of any σ² that the text has not set
        scope = replace(scope, sigma2=None)
    names = "".join(sorted(free_indices(left) | free_indices(right)))
    for seed in range(10 * TRIALS if relation in ORDERS else TRIALS):
        base = scope.world(seed, varied=written if law else None, limits=nearness)
        for indices in index_values(names, [left, right], base):
            world = base.where(**indices)
            a, b, holds = _compared(left, relation, right, world, asymptotic)
            if not holds:
                data = "a random problem" if law else "the page's data"
                inputs = {"λ": world.spectrum.eigenvalues[:3]} | world.seen | indices
                if r"\sigma" in inputs:
                    inputs["σ²"] = inputs.pop(r"\sigma") ** 2
                where = ", ".join(f"{name} = {in_words(given)}" for name, given in inputs.items())
                return f"{in_words(a)} against {in_words(b)}, on {data} with {where}"
    return None


def is_literal(node: Node) -> bool:
    """A plain number, or a vector or matrix of them. Its decimals may be rounded."""
    return all(
        part.data in ("number", "negate", "vector", "matrix", "row")
        for part in node.iter_subtrees()
    )


def _compared(
    left: Node, relation: str, right: Node, world: World, asymptotic: bool
) -> tuple[Value, Value, bool]:
    if relation == r"\sim":
        return _moments(left, right, world)
    if relation != r"\in":
        a = value(left, world)
    elif symbols(left) == ["x"]:
        a = np.array(sorted(world.data.points, key=lambda row: row.round(9).tolist()))
    else:
        raise ValueError("only x can be said to lie in a set")
    b = value(right, world)
    if relation in ORDERS:
        are_numbers = np.ndim(a) == np.ndim(b) == 0
        return a, b, are_numbers and bool(ORDERS[relation](a, b))
    if relation == r"\propto" or right.data == "up_to_constant":
        # The same problem, with every other free symbol drawn afresh.
        other = replace(world.where(**{r"\sigma": world[r"\sigma"]}), seed=world.seed + 101)
        undo = np.divide if relation == r"\propto" else np.subtract
        a, b = undo(a, value(left, other)), undo(b, value(right, other))
    if np.shape(a) != np.shape(b) and not (np.ndim(b) == 0 and b == 0):
        return a, b, False
    if asymptotic:  # the error must be small beside the last term that is kept
        allowed = 1e-3 * min(np.abs(value(term, world)).max() for term in _terms(right))
    else:
        allowed = TOLERANCE * max(0.1, np.abs(a).max(), np.abs(b).max())
        for side, quoted in ((left, a), (right, b)):
            if not symbols(side):  # a quoted number is held to its own size, however small
                allowed = np.where(quoted != 0, TOLERANCE * np.abs(quoted), allowed)
        if literal := next(filter(is_literal, (right, left)), None):
            halves = _half_steps(literal, relation == r"\approx").reshape(
                np.shape(value(literal, world))
            )
            allowed = np.where(halves, halves * (1 + 1e-9), allowed)
    return a, b, bool(np.isfinite(a).all() and (np.abs(a - b) <= allowed).all())


def _moments(left: Node, right: Node, world: World) -> tuple[Value, Value, bool]:
    """A variable's mean and covariance, against those of the Gaussian that it is said to follow."""
    if right.data != "gaussian":
        raise ValueError(r"only \mathcal{N}(mean, covariance) can follow \sim")
    mean = np.ravel(average(world, left))
    outer = Tree("multiply", [left, Tree("transpose", [left])])
    a = np.append(mean, average(world, outer) - np.outer(mean, mean))
    centre, covariance = (value(side, world) for side in right.children)
    b = np.append(np.broadcast_to(np.ravel(centre), mean.shape), covariance)
    is_gaussian = world.data.is_gaussian or left == expression(r"\varepsilon")
    return a, b, is_gaussian and a.shape == b.shape and np.allclose(a, b, TOLERANCE, TOLERANCE)


def has_numbers(node: Node) -> bool:
    """Whether it quotes values. A 0, 1 or 2 among symbols, or any exponent, is only algebra."""
    exponents = {id(part.children[1]) for part in node.find_data("power")}
    numbers = (part for part in node.find_data("number") if id(part) not in exponents)
    return not symbols(node) or any(part.children[0] not in ("0", "1", "2") for part in numbers)


def _half_steps(literal: Node, roughly: bool) -> Value:
    """Half the place value of each number's last digit, or 0 where it must be exact.

    After ≈ any number may be rounded. After =, only a decimal of three digits or more.
    """
    halves = []
    for number in literal.scan_values(lambda _: True):
        digits, _, power = number.partition(r"\times")
        decimals = len(digits.strip().partition(".")[2])
        place = 10.0 ** (int(re.sub(r".*\{|\}", "", power) or 0) - decimals)
        is_long = decimals and len(re.sub(r"\D", "", digits).lstrip("0")) >= 3
        halves.append(place / 2 if roughly or is_long else 0)
    return np.array(halves)


def _terms(node: Node) -> Iterator[Node]:
    if node.data in ("add", "subtract"):
        for child in node.children:
            yield from _terms(child)
    else:
        yield node


def in_words(value: Value) -> str:
    """A value for a message: as a decimal, and as a fraction too if it is a simple one."""

    def written(number: Value) -> str:
        if np.iscomplexobj(number):
            raise ValueError("a root in it has no real value")
        decimal = f"{number:.7g}"
        if not np.isfinite(number) or np.isclose(float(decimal), number, rtol=1e-13, atol=1e-13):
            return decimal
        fraction = Fraction(float(number)).limit_denominator(100_000)
        is_simple = np.isclose(float(fraction), number, rtol=1e-13, atol=0)
        return f"{fraction} ≈ {decimal}" if is_simple else decimal

    text = np.array2string(np.squeeze(value), separator=", ", formatter={"all": written})
    return " ".join(text.split())
