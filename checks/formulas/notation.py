"""Parse the LaTeX that the reader sees."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedInput

from .spelling import plain

#: A lark Tree, whose children are Trees and Tokens.
Node = Any

GREEK = (
    "alpha|beta|gamma|delta|varepsilon|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|varphi"
    "|psi|omega|ell"
)
LETTER = rf"(?:\\(?:{GREEK})(?![a-z])|[A-Za-z])"
SUBSCRIPT = rf"_(?:\\text\{{[^}}]*\}}|\{{[^{{}}]*\}}|\d|{LETTER})"
SYMBOL = rf"(?:\\(?:tilde|hat|bar) ?)?{LETTER}['*]?(?:{SUBSCRIPT})?"
FUNCTION = r"\\(?:sin|cos|tanh|exp|log|det|mathrm\{(?:tr|rank|diag)\})(?![a-z])"

GRAMMAR = rf"""
start: chain ("," chain)*
chain: side (RELATION side)*
?side: sum
     | "\\{{" sum ("," sum)* "\\}}"            -> set
     | "\\mathcal{{N}}(" sum "," sum ")"       -> gaussian
?sum: term
    | sum "+" term                             -> add
    | sum "-" term                             -> subtract
    | "-" term                                 -> negate
    | sum PLUSMINUS term                       -> add_either
    | PLUSMINUS term                           -> either
    | sum "+" "\\text{{constant}}"             -> up_to_constant
?term: product
     | term "/" factor                         -> divide
?product: factor | large
        | product ("\\cdot" | "\\times")? (factor | large) -> multiply
?large: SUM term                               -> total
      | OPTIMUM term                           -> optimum
      | "\\lim_{{" power RELATION sum "}}" term -> limit
      | "\\int" term DIFFERENTIAL              -> integral
?factor: power
       | FUNCTION [exponent] factor            -> function
       | "\\mathbb{{E}}" factor                -> average
       | GRADIENT factor                       -> gradient
?power: atom
      | power exponent                         -> power
      | power "^{{\\top}}"                     -> transpose
      | power "^{{\\circ}}"                    -> degrees
?exponent: "^{{" sum "}}"
?atom: NUMBER                                  -> number
     | SYMBOL                                  -> symbol
     | CALLED "(" sum ")"                      -> call
     | APPLIED [exponent] "(" sum ("," sum)* ")" -> function
     | "\\infty"                               -> infinity
     | "(" sum ")" -> group | "[" sum "]" -> group | "{{" sum "}}" -> group
     | "(" sum ("," sum)+ ")"                  -> vector
     | "\\mathbb{{E}}[" sum ["\\mid" SYMBOL] "]" -> average
     | "\\frac{{" sum "}}" "{{" sum "}}"       -> divide
     | "\\sqrt{{" sum "}}"                     -> root
     | "\\lVert" sum ("\\rVert" | "\\rVert_F") -> norm
     | "\\lVert" sum "\\rVert_2"               -> two_norm
     | "\\begin{{pmatrix}}" row ("\\\\" row)* "\\end{{pmatrix}}" -> matrix
row: sum ("&" sum)*

RELATION.2: /=|<|>|\\(approx|propto|le|ge|to|in|sim)(?![a-z])/
SUM.2: /\\sum_(\w|\{{[^{{}}]*\}})(\^\{{\w+\}})?/
OPTIMUM.3: /(\\arg)?\\m(in|ax)_({LETTER}|\{{{SYMBOL}(\^\{{2\}})?\}})/
GRADIENT.2: /\\nabla(_({LETTER}|\{{{SYMBOL}\}}))?/
APPLIED.3: /({FUNCTION}|\\min|\\max)(?=(\^\{{\d\}})? ?\()/
FUNCTION.2: /{FUNCTION}/
DIFFERENTIAL.2: /d[xy](?!_)/
CALLED.1: /([LDpqf]|\\varphi|\\ell)({SUBSCRIPT})?(?=\()/
SYMBOL: /{SYMBOL}/
PLUSMINUS: "\\pm"
NUMBER.1: /\d+(\.\d+)?( ?\\times ?10\^\{{-?\d+\}})?/
%ignore " "
"""


class Unreadable(ValueError):
    pass


@cache
def parse(latex: str) -> list[Node]:
    """The chains in a formula. Each alternates sides and relations."""
    try:
        return list(_parser().parse(plain(latex)).children)
    except UnexpectedInput as error:
        rest = plain(latex)[error.pos_in_stream or 0 :][:25]
        raise Unreadable(
            f"cannot read it from {rest!r} on. Put brackets round any product after a /. If the "
            "notation is not in docs/checks.md, follow the formula with <!-- unchecked: why -->"
        ) from None


def expression(latex: str) -> Node:
    """The first side of a formula, or all of one that has no relation."""
    return parse(latex)[0].children[0]


def split(symbol: str) -> tuple[str, str]:
    r"""Its name, with a _ for each index, and the indices: m_{i1} gives "m__" and "i1"."""
    name, _, subscript = symbol.replace(" ", "").partition("_")
    subscript = re.sub(r"^\{(.*)\}$", r"\1", subscript)
    if re.fullmatch(r"[\dijk]*", subscript):
        return name + "_" * len(subscript), subscript
    return f"{name}_{subscript}", ""


def symbols(node: Node) -> list[str]:
    named = node.scan_values(lambda token: isinstance(token, Token))
    return [token for token in named if token.type in ("SYMBOL", "CALLED")]


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", propagate_positions=True)
