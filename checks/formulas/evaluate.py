"""The value of a parsed expression in one world, with a function for each rule of the grammar."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import product
from operator import ge, gt, le, lt, ne
from typing import Any

import numpy as np
from lark import Tree

from .notation import Node, split, symbols
from .world import FINE, PARAMETERS, Value, World, as_column, gaussian_rule, slope

NEAR = 1e-5  # how near its limit a symbol is taken
OF_NUMBERS = {rf"\{name}": getattr(math, name) for name in ("sin", "cos", "tanh", "exp", "log")}
OF_NUMBERS |= {r"\min": min, r"\max": max}
FUNCTIONS: dict[str, Callable[..., Value]] = OF_NUMBERS | {
    r"\mathrm{diag}": lambda *entries: np.diag(np.ravel(entries)),
    r"\det": lambda m: np.linalg.det(_square(m)),
    r"\mathrm{tr}": lambda m: np.trace(_square(m)),
    r"\mathrm{rank}": lambda m: np.linalg.matrix_rank(np.atleast_2d(m)),
}
CONDITIONS = {"<": lt, ">": gt, r"\ne": ne, r"\le": le, r"\ge": ge}
POINT_NAMES = ("x_", r"\omega_")  # an index on one of these counts points, and not directions


def value(node: Node, world: World) -> Value:
    if node.data == "gaussian":
        raise ValueError(r"a Gaussian can stand only after \sim, with x, \tilde x or the noise")
    return as_column(RULES[node.data](world, *node.children))


def index_values(names: str, nodes: list[Node], world: World) -> Iterator[dict[str, int]]:
    """Every way to give these indices values, counting from 1."""
    used = [split(symbol) for node in nodes for symbol in symbols(node)]
    of_points = "".join(indices for name, indices in used if name in POINT_NAMES)
    ranges = (range(1, 1 + world["n" if name in of_points else "d"]) for name in names)
    return (dict(zip(names, values, strict=True)) for values in product(*ranges))


def free_indices(node: Node) -> set[str]:
    """The i and j that no sum binds."""
    inner = set().union(*(free_indices(part) for part in node.children if isinstance(part, Tree)))
    if node.data in ("symbol", "call"):
        return inner | set(split(node.children[0])[1]) & set("ij")
    return inner - set(re.findall("[ij]", node.children[0][4:])) if node.data == "total" else inner


def symbol(w: World, text: str) -> Value:
    name, indices = split(text)
    numbers = [int(index) if index.isdigit() else round(w[index]) for index in indices]
    count = w["n" if name in POINT_NAMES else "d"]
    for number in numbers:
        if not 1 <= number <= count and name not in w.bound:
            raise ValueError(f"{text} gets the index {number}, and they run from 1 to {count}")
    return w.look_up(name, *(number - 1 for number in numbers))


def call(w: World, text: str, argument: Node) -> Value:
    name = split(text)[0]
    parameter = w.bound.get(f"parameter of {name}") or PARAMETERS.get(name.partition("_")[0], "y")
    return symbol(w.where(**{parameter: value(argument, w)}), text)


def add(w: World, left: Node, right: Node, sign: float = 1) -> Value:
    a, b = value(left, w), value(right, w)
    if np.shape(a) != np.shape(b):
        raise ValueError(f"it adds things of shapes {np.shape(a)} and {np.shape(b)}")
    return a + sign * b


def multiply(w: World, left: Node, right: Node) -> Value:
    a, b = value(left, w), value(right, w)
    if not (np.ndim(a) and np.ndim(b)):
        return a * b
    if a.shape[1] != b.shape[0]:
        raise ValueError(f"it multiplies things of shapes {a.shape} and {b.shape}")
    return a @ b


def divide(w: World, top: Node, bottom: Node) -> Value:
    if np.ndim(divisor := value(bottom, w)):
        raise ValueError("it divides by a vector or a matrix")
    return value(top, w) / divisor


def power(w: World, base: Node, exponent: Node) -> Value:
    a, p = value(base, w), number(w, exponent)
    if np.ndim(a) == 0:
        return math.pow(a, p)
    if float(p).is_integer():
        return np.linalg.matrix_power(_square(a), int(p))
    from scipy.linalg import fractional_matrix_power  # slow to import

    return fractional_matrix_power(_square(a), p)


def number(w: World, node: Node) -> float:
    if np.ndim(result := value(node, w)):
        raise ValueError("it has a vector or a matrix where only a number can stand")
    return result


def function(w: World, name: str, exponent: Node | None, *arguments: Node) -> Value:
    if name in OF_NUMBERS:
        result = OF_NUMBERS[name](*(number(w, argument) for argument in arguments))
    else:
        result = FUNCTIONS[name](*(value(argument, w) for argument in arguments))
    return result ** value(exponent, w) if exponent else result


def total(w: World, sign: str, body: Node) -> Value:
    """It binds those of its indices that are not yet bound, so Σ over i ≠ j can leave j free."""
    under, _, top = re.sub(r"[{} ]", "", sign.removeprefix(r"\sum_")).partition("^")
    found = re.fullmatch(r"([ij])(?:(,|=|<|>|\\[nlg]e)q?(\w+))?", under)
    if not found or (top and found[2] != "="):
        raise ValueError(r"a sum must run over i or j, as in \sum_i or \sum_{i=1}^{d}")
    first, relation, other = found.groups()

    def bound(text: str, at: World) -> int:
        return int(text) if text.isdigit() else round(at[text])

    if relation == "=":
        count = len([*index_values(first, [body], w)])
        span = range(bound(other, w), 1 + (bound(top, w) if top else count))
        return sum(value(body, w.where(**{first: i})) for i in span)
    binds_both = other in ("i", "j") and (relation == "," or other not in w.bound)
    terms = []
    for indices in index_values(first + other if binds_both else first, [body], w):
        at = w.where(**indices)
        if relation not in CONDITIONS or CONDITIONS[relation](indices[first], bound(other, at)):
            terms.append(value(body, at))
    return sum(terms)


def limit(w: World, variable: Node, arrow: str, end: Node, body: Node) -> Value:
    if arrow != r"\to" or not symbols(variable):
        raise ValueError(r"a limit must say what tends where, as in \lim_{\sigma^2 \to 0}")
    near = approaching(number(w, end), NEAR**2)
    return value(body, w.where(**{split(symbols(variable)[0])[0]: _solved(variable, near)}))


def approaching(end: float, gap: float) -> float:
    return 1 / gap if end == math.inf else end + gap


def _solved(variable: Node, amount: float) -> float:
    """The symbol's own value, if the amount is that of its square."""
    return math.sqrt(amount) if variable.data == "power" else amount


def average(w: World, body: Node, given: str | None = None) -> Value:
    """Over the data and Gaussian noise; or over the data by Bayes' rule, if x̃ is given."""
    curved = given or any(split(s)[0] in ("D", "p", r"\omega_") for s in symbols(body))
    nodes = FINE if curved or any(body.find_data("function")) else 3
    points, chances = w.data.outcomes(nodes)
    if given is None:
        z, weights = gaussian_rule(points.shape[1], nodes)
        pairs = [(x, w[r"\sigma"] * noise) for x in points for noise in z]
        chances = np.outer(chances, weights).ravel()
    elif split(given)[0] == r"\tildex":
        pairs = [(x, w.flat(r"\tildex") - x) for x in points]
        squares = np.array([noise @ noise for _, noise in pairs])
        chances = chances * np.exp((squares.min() - squares) / (2 * w.sigma2))
    else:
        raise ValueError(r"only an average given \tilde x can be evaluated")
    outcomes = ({"x": x, r"\varepsilon": noise, r"\tildex": x + noise} for x, noise in pairs)
    return np.average([value(body, w.where(**outcome)) for outcome in outcomes], 0, chances)


def integral(w: World, body: Node, differential: str) -> Value:
    """Over x it is a sum, since q holds the points' chances. Over y it is the trapezoid rule."""
    if differential == "dx":
        held = w.where(**{r"\tildex": w[r"\tildex"]})
        return sum(value(body, held.where(x=x)) for x in w.data.outcomes(FINE)[0])
    reach = 8 * math.sqrt(w.spectrum.eigenvalues[0] + w.sigma2)
    ys, step = np.linspace(-reach, reach, 201, retstep=True)
    return step * sum(value(body, w.where(y=y)) for y in ys)


def gradient(w: World, sign: str, body: Node) -> Value:
    """In its subscript, or else in the argument of the function that it is applied to."""
    inside = [s for node in body.find_data("call") for s in symbols(node.children[1])]
    variable = sign.partition("_")[2].strip("{}") or (inside or [r"\tilde x"])[0]
    return slope(w, split(variable)[0], lambda moved: value(body, moved))


def optimum(w: World, sign: str, body: Node) -> Value:
    from scipy import optimize  # slow to import

    operator, _, variable = sign.partition("_")
    variable, squared, _ = variable.strip("{}").partition("^")
    name, direction = split(variable)[0], 1 if "min" in operator else -1

    def height(at: Value) -> float:
        return direction * number(
            w.where(**{name: as_column(np.sqrt(at) if squared else at)}), body
        )

    if np.ndim(w[name]):
        shape = np.shape(w[name])
        best = optimize.minimize(
            lambda at: height(at.reshape(shape)), w.flat(name), jac="3-point", tol=1e-9
        )
        best.x = best.x.reshape(shape)
    else:  # a coarse search first, in case there are several dips
        grid = np.geomspace(1e-3, 1e3, 41) if squared else np.linspace(-4, 4, 41)
        i = np.clip(np.argmin([height(at) for at in grid]), 1, len(grid) - 2)
        best = optimize.minimize_scalar(
            height, bounds=grid[[i - 1, i + 1]], options={"xatol": 1e-10}
        )
    return best.x if "arg" in operator else direction * best.fun


def members(w: World, *elements: Node) -> Value:
    """A set's members as rows, with each ± taken both ways."""
    rows = []
    for element in elements:
        signs = [f"±{token.start_pos}" for token in element.scan_values(lambda t: t == r"\pm")]
        for choice in product([1, -1], repeat=len(signs)):
            rows.append(np.ravel(value(element, w.where(**dict(zip(signs, choice, strict=True))))))
    return np.array(sorted(rows, key=lambda row: row.round(9).tolist()))


def _sign(w: World, token: Any) -> float:
    if f"±{token.start_pos}" not in w.bound:
        raise ValueError(r"\pm can be evaluated only inside a set, \{ … \}")
    return w[f"±{token.start_pos}"]


def _square(matrix: Value) -> Value:
    if np.ndim(matrix) and len(matrix) != len(matrix.T):
        raise ValueError("it takes the trace or a power of something that is not square")
    return np.atleast_2d(matrix)


RULES: dict[str, Callable[..., Value]] = {
    **{f.__name__: f for f in (symbol, call, add, multiply, divide, power, function)},
    **{f.__name__: f for f in (total, average, integral, gradient, optimum, limit)},
    "set": members,
    "number": lambda w, text: float(re.sub(r" ?\\times ?10\^\{(.*)\}", r"e\1", text)),
    "infinity": lambda w: math.inf,
    "group": lambda w, inner: value(inner, w),
    "up_to_constant": lambda w, inner: value(inner, w),
    "subtract": lambda w, left, right: add(w, left, right, -1),
    "negate": lambda w, inner: -value(inner, w),
    "either": lambda w, sign, inner: _sign(w, sign) * value(inner, w),
    "add_either": lambda w, left, sign, right: add(w, left, right, _sign(w, sign)),
    "transpose": lambda w, inner: np.transpose(value(inner, w)),
    "degrees": lambda w, inner: math.radians(number(w, inner)),
    "root": lambda w, inner: math.sqrt(number(w, inner)),
    "norm": lambda w, inner: np.linalg.norm(value(inner, w)),
    "two_norm": lambda w, inner: np.linalg.norm(np.atleast_2d(value(inner, w)), 2),
    "vector": lambda w, *entries: np.array([number(w, entry) for entry in entries]),
    "matrix": lambda w, *rows: np.array([[number(w, e) for e in r.children] for r in rows]),
}
