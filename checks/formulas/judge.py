"""Judge a page's formulas and outputs in the order that a reader meets them.

docs/checks.md has the rules. A ValueError here is the author's to mend. Any other error is ours.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from companion import load_digits
from companion.problems.exercises import exercise

from . import outputs
from .compare import has_numbers, in_words, is_literal, mismatch
from .evaluate import free_indices, value
from .notation import Node, Unreadable, expression, parse, symbols
from .reading import Item
from .scope import DATA_SYMBOLS, Scope, Setting, Target
from .spelling import plain, words
from .world import INPUTS, MEANINGS, Data, Value

SUPPOSED = ("g", "M", "A", "B", r"\tildex", *DATA_SYMBOLS)
SUPPOSING = re.compile(r"(Now )?(let|take|suppose)\b", re.IGNORECASE)
ANY, BEST = (re.compile(rf"\b{word}( \w+){{0,2}} $", re.IGNORECASE) for word in ("any", "best"))
RELATION = re.compile(r"=|<|>|\\(approx|propto|[lg]e|to|in|sim)(?![a-z])")
ADVICE = (
    "Write it as an equation, or follow it with <!-- is: its name -->, <!-- output: its label --> "
    "or <!-- unchecked: why -->"
)


class Judge:
    def __init__(self, items: list[Item], scope: Scope) -> None:
        self.items, self.scope = items, scope
        #: How many formulas were verified, were definitions, and so on.
        self.tally = Counter[str]()
        self.excuses: list[str] = []
        #: Each σ² that the text sets, and each number that it states as a result.
        self.levels: list[float] = []
        self.stated: list[float] = []
        #: Each labelled value in the outputs.
        self.shown: list[outputs.Shown] = []

        self._settings: list[Setting] = []
        formulas = [item for item in items if item.kind in ("inline", "displayed")]
        self._quotable = [words(item.text) for item in formulas if _states(item.text)]
        self._asked = {id(a) for a, b in pairwise(items) if b.kind == "box"}
        # A box whose solution has yet to state its answer: the box, its formula and its key.
        self._owed: tuple[Item, str, float] | None = None

    def problems(self, part: Iterable[Item] | None = None) -> Iterator[str]:
        if excuse := next((item for item in self.items if item.kind == "page"), None):
            self.excuses.append(f"{excuse.place}, the whole page: {excuse.text}")
            return
        before_row, previous = self.scope, None
        for item in [*(self.items if part is None else part), Item("heading", "", "")]:
            quoted = f"{item.place}: {' '.join(item.text.split())[:200]}\n   "
            try:
                if item.kind == "heading":
                    yield from self._end_section()
                elif item.kind == "data":
                    self._use_digits(item)
                elif item.kind == "row":
                    before_row = self.scope
                elif item.kind == "end":
                    self.scope = before_row
                elif item.kind == "box":
                    self._box(item, previous)
                elif item.kind == "output":
                    self.shown += (shown := outputs.read(item, self.scope))
                    yield from filter(None, map(outputs.disagreement, shown))
                else:
                    self.tally[self._formula(item)] += 1
            except ValueError as error:
                cause = str(error).replace("math domain error", "a root or a log has no value")
                yield f"{quoted} {cause}"
            except ArithmeticError:
                yield f"{quoted} it divides by zero, or has no finite value"
            except RecursionError:
                yield f"{quoted} a symbol in it is defined by means of itself"
            except Exception as error:
                yield (
                    f"{quoted} the check itself failed here, with {error!r}. That is a bug in the "
                    "check. Until it is mended, follow the formula with <!-- unchecked: why -->"
                )
            previous = item

    def _use_digits(self, item: Item) -> None:
        if item.text != "digits":
            raise ValueError("a page's data comes from its data cell, or else is `digits`")
        if not self.scope.data.digits:
            self.scope = replace(self.scope, data=Data.of_images(load_digits()))

    def _formula(self, item: Item) -> str:
        if item.kind == "stray":
            raise ValueError("this comment follows no formula, or is not in docs/checks.md")
        if item.excuse:
            self.excuses.append(f"{item.place}, {' '.join(item.text.split())}: {item.excuse}")
            return "excused"
        if item.output:
            outputs.require_quoted(item, self.items)
            return "verified"
        if item.kind == "prose" and not item.name:
            raise ValueError(f"this is mathematics outside $…$. {ADVICE}")
        if id(item) in self._asked:
            return "verified"
        if not item.name and not _states(item.text):
            return self._phrase(item)
        chains = parse(item.text)
        if item.name:
            name, roughly, _ = item.name.partition(r"\approx")
            self._steps(item, [*parse(name)[0].children, roughly or "=", chains[-1].children[-1]])
        fates = [self._chain(item, list(chain.children)) for chain in chains]
        return "verified" if item.name or "verified" in fates else fates[0]

    def _chain(self, item: Item, chain: list[Node]) -> str:
        if len(chain) == 1:
            if item.name:
                return "verified"
            raise ValueError(f"part of it states nothing. {ADVICE}")
        target, relation = Target.of(chain[0]), str(chain[1])
        if (
            target
            and relation in ("=", r"\to", r"\in", r"\sim")
            and self._is_set_by(item, target, chain[2])
        ):
            return self._set(Setting(item, target, relation, chain[2], bool(item.name)), chain)
        self._steps(item, chain)
        self._settle(chain)
        return "verified"

    def _is_set_by(self, item: Item, target: Target, right: Node) -> bool:
        """An input, or a new symbol, is set by an equation. A map or the data needs "Let" first."""
        is_own = target.name not in MEANINGS
        is_new = is_own and not self.scope.defines(target)
        is_set_again = is_own and self.scope.is_free(target.name) and not symbols(right)
        is_supposed = target.name in SUPPOSED and bool(SUPPOSING.match(item.lead))
        return target.name in INPUTS or is_new or is_set_again or is_supposed

    def _set(self, setting: Setting, chain: list[Node]) -> str:
        item, target = setting.item, setting.target
        self._steps(item, chain[2:])
        if target.indices and free_indices(chain[2]) - set(target.indices):
            raise ValueError("its right side has an index that its left side lacks")
        scope = self.scope.plus(setting)
        if target.name in DATA_SYMBOLS:
            scope.world(0)  # so that a setting that makes no data does not spoil what follows
        self.scope = scope
        self._settings.append(setting)
        if target.name in DATA_SYMBOLS:  # it must still be true of the data that it makes
            self._steps(item, chain[:3])
        if target.name == r"\sigma" and not symbols(chain[2]):
            amount = value(chain[2], scope.world(0))
            self.levels.append(amount if target.squared else amount**2)
            if self.levels[-1] == scope.sigma2:
                setting.used = True  # by the outputs
        return "settings" if target.name in INPUTS | MEANINGS.keys() else "definitions"

    def _steps(self, item: Item, chain: list[Node]) -> None:
        left, is_numeric = chain[0], any(map(has_numbers, chain[::2]))
        for relation, right in zip(chain[1::2], chain[2::2], strict=True):
            with np.errstate(all="raise", under="ignore"):
                found = mismatch(left, str(relation), right, self.scope, is_numeric)
            if found:
                sides = (_source(item, side) for side in (left, right))
                raise ValueError("{} and {} differ: {}".format(*sides, found))
            if not symbols(right) and right.data != "gaussian":
                self.stated += np.ravel(value(right, self.scope.world(0))).tolist()
            # A rounded number must not stand in for the exact value in the next step.
            if not (is_literal(right) and relation != r"\to" and symbols(left)):
                left = right

    def _phrase(self, item: Item) -> str:
        """It states nothing by itself, so it must be a symbol, or be quoted from an equation."""
        if item.kind == "displayed":
            raise ValueError(f"it is displayed, but states nothing. {ADVICE}")
        try:
            node = expression(item.text)
        except Unreadable:  # an operator by itself, perhaps
            node = None
        target = node and Target.of(node)
        if target and ANY.search(item.lead):
            self.scope = self.scope.plus(Setting(item, target))
        elif target and target.name == "M" and BEST.search(item.lead):
            self.scope = self.scope.without("M")
        is_known = target and (target.name in INPUTS | MEANINGS.keys())
        whole = re.compile(re.escape(words(item.text)) + "(?![_^'])")  # not σ out of σ²
        is_quoted = any(whole.search(equation) for equation in self._quotable)
        if not is_known and not (is_quoted and (node is None or symbols(node))):
            raise ValueError(f"nothing checks this. {ADVICE}")
        return "mentions"

    def _box(self, box: Item, question: Item | None) -> None:
        if not question or question.kind != "inline" or _states(question.text):
            raise ValueError("the last formula before a box must be the one that it asks for")
        if self._owed:
            raise ValueError("each box needs a heading, a question and a solution of its own")
        if words(question.text) not in words(question.name or question.text):
            raise ValueError("the question's comment must contain the formula that it follows")
        asked, key = question.name or question.text, float(exercise(box.text).answer)
        self._owed = box, asked, key
        for seed in range(2):
            answer = self._value(asked, seed)
            if np.ndim(answer) or not np.isclose(answer, key, rtol=1e-6):
                raise ValueError(
                    f"its key in companion/problems/exercises.py is {in_words(key)}, "
                    f"but the question's {asked} is {in_words(answer)}"
                )

    def _settle(self, chain: list[Node]) -> None:
        """Note a chain that runs from what a box asked for to its key."""
        if self._owed and not symbols(chain[-1]):
            _, asked, key = self._owed
            is_asked = chain[0] == expression(asked)
            if is_asked and np.isclose(self._value(asked, 0), key, rtol=1e-6):
                self._owed = None

    def _value(self, latex: str, seed: int) -> Value:
        return value(expression(latex), self.scope.world(seed))

    def _end_section(self) -> Iterator[str]:
        for setting in self._settings:
            if not setting.used:
                yield (
                    f"{setting.item.place}: {setting.item.text}\n    this sets a symbol that "
                    "nothing after it in its section uses. Put it before the results that it "
                    "governs, or follow it with <!-- unchecked: why -->"
                )
        if self._owed:
            box, asked, key = self._owed
            answer = f"{asked} = {in_words(key)}"
            yield f"{box.place}: {box.text}\n    its solution never states that {answer}"
        self.scope, self._settings, self._owed = replace(self.scope, settings=()), [], None


def _states(latex: str) -> bool:
    """Whether it has a relation of its own, and not only one under a sum or a limit."""
    return bool(RELATION.search(re.sub(r"_\{[^{}]*\}", "", plain(latex))))


def _source(item: Item, side: Node) -> str:
    is_own = any(side is part for chain in parse(item.text) for part in chain.children)
    return plain(item.text if is_own else item.name)[side.meta.start_pos : side.meta.end_pos]
