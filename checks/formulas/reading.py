"""Go through Markdown as a reader does, and list its formulas, numbers and headings in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

PIECE = re.compile(
    r"""
      (?P<skipped> ^```[\s\S]*?^``` | </?[a-z][^>$]*> | \]\([^)]*\)
                 | (?:19|20)\d\d(?=\]\()
                 | (?<=\bin\ )(?:19|20)\d\d\b(?!\ \w) | \bI\.12\.\w+ | ^(?:\d\.|-)(?=\ ) )
    | ^(?P<heading>\#+\ (?:Exercise\ \d+)?)
    | (?: \$\$(?P<displayed>[\s\S]+?)\$\$ | \$(?P<inline>[^$]+)\$
        | (?P<prose>(?<![\w.])\d(?:[\d.,/]*\d)?|[¼-¾⅐-⅞²³=≈]|\$|\\[(\[]|\\begin\b) )
      (?: [.,:;?*]*\s*<!--\s*(?P<kind>is|output|unchecked):\s*(?P<comment>\S.*?)\s*--> )?
    | <!--\s*data:\s*(?P<data>\w+)\s*--> | <!--\s*unchecked\ page:\s*(?P<page>\S.*?)\s*-->
    | (?P<stray><!--\s*(?:is|output|unchecked|check|data)(?:\ page)?:[\s\S]*?-->)
    | <!--[\s\S]*?--> | `[^`\d][^`]*`
    """,
    re.VERBOSE | re.MULTILINE,
)
COMMENTS = {"is": "name", "output": "output", "unchecked": "excuse"}
ONE_FORMULA = re.compile(r"[^$]*\$([^$]+)\$[^$]*")


@dataclass(frozen=True)
class Item:
    #: "displayed", "inline", "prose" (mathematics outside $…$), "heading", "data", "box",
    #: "output", "page" (an excuse for all of it), "stray" (a comment that follows no formula), or
    #: "row" and "end" round a table's row.
    kind: str
    text: str
    place: str
    #: The words before it in its sentence.
    lead: str = ""
    #: From a comment after it: what it is the value of, which output shows it, or why it is not
    #: checked.
    name: str = ""
    output: str = ""
    excuse: str = ""


def read(markdown: str, place: str) -> Iterator[Item]:
    pieces = [
        piece for piece in PIECE.finditer(markdown) if piece.lastgroup not in (None, "skipped")
    ]
    # The words alone, in the same positions, so that a decimal point does not end a sentence.
    words = re.sub(
        r"\$\$[\s\S]+?\$\$|\$[^$]+\$|<!--[\s\S]*?-->", lambda m: "§" * len(m[0]), markdown
    )
    lines, row = markdown.split("\n"), None
    for piece in pieces:
        kind = next(name for name, text in piece.groupdict().items() if text is not None)
        line = markdown.count("\n", 0, piece.start())
        lead = re.split(
            r"[.?!]\W*\s|\n\s*\n[>\s]*(?=[^§\s])|\n[-#>]+ |§\n\n", words[: piece.start()]
        )[-1]
        item = Item(kind, piece[kind], f"{place}, line {line + 1}", lead.lstrip("*_> \n"))
        if piece["kind"]:
            item = replace(item, **{COMMENTS[piece["kind"]]: piece["comment"]})
        header = _header(lines, line)
        if row is not None and line != row:
            row = None
            yield Item("end", "", item.place)
        if header is not None and kind == "inline":
            if row is None:
                row = line
                yield Item("row", "", item.place)
            # A cell under a heading with one formula says "heading = cell".
            column = markdown[markdown.rfind("\n", 0, piece.start()) : piece.start()].count("|")
            heading = ONE_FORMULA.fullmatch("".join(header[column : column + 1]))
            if heading and not item.output:
                relation = "" if item.text.startswith((r"\to", r"\approx")) else "="
                item = replace(item, text=f"{heading[1]} {relation} {item.text}", lead="")
        yield item
    if row is not None:
        yield Item("end", "", place)


def _header(lines: list[str], line: int) -> list[str] | None:
    """The headings of the table that has this line in its body."""
    top = line
    while top >= 0 and lines[top].startswith("|"):
        top -= 1
    return lines[top + 1].split("|") if line > top + 2 else None
