"""Go through a page as a reader does, and list its formulas, headings and answer boxes in order."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat

import companion
from checks.book import ROOT, page_files

PIECE = re.compile(
    r"""
      (?P<skipped> ^```[\s\S]*?^``` | </?[a-z][^>$]*> | \]\([^)]*\)
                 | (?:19|20)\d\d(?=\]\() | \bI\.12\.\w+ | ^(?:\d\.|-)(?=\ ) )
    | ^(?P<heading>\#+\ (?:Exercise\ \d+)?)
    | (?: \$\$(?P<displayed>[\s\S]+?)\$\$ | \$(?P<inline>[^$]+)\$
        | (?P<prose>(?<![\w.])\d(?:[\d.,/]*\d)?|[¼-¾⅐-⅞²³=≈]|\$|\\[(\[]|\\begin\b) )
      (?: [.,:;?*]*\s*<!--\s*(?P<kind>is|unchecked):\s*(?P<comment>\S.*?)\s*--> )?
    | <!--\s*data:\s*(?P<data>\w+)\s*-->
    | (?P<stray><!--\s*(?:is|unchecked|check|data):[\s\S]*?-->) | <!--[\s\S]*?--> | `[^`\d][^`]*`
    """,
    re.VERBOSE | re.MULTILINE,
)
ONE_FORMULA = re.compile(r"[^$]*\$([^$]+)\$[^$]*")


@dataclass(frozen=True)
class Item:
    #: "displayed", "inline", "prose" (mathematics outside $…$), "heading", "data", "box",
    #: "stray" (a comment that follows no formula), or "row" and "end" round a table's row.
    kind: str
    text: str
    place: str
    #: The words before it in its sentence.
    lead: str = ""
    #: From a comment after it: what it is the value of, or why it is not checked.
    name: str = ""
    excuse: str = ""


def pages(root: Path = ROOT) -> list[Path]:
    return [root / "README.md", *page_files(root)]


def items(page: Path) -> list[Item]:
    if page.suffix == ".md":
        found = [*read(page.read_text("utf-8"), page.name)]
        if page.stem == "api":
            found += [item for name, text in _docstrings() for item in read(f"# \n{text}", name)]
        # Their numbers are versions, limits and years.
        is_manual = page.stem in ("README", "api", "bibliography", "notices")
        return [item for item in found if not (is_manual and item.kind == "prose")]
    found = []
    for number, cell in enumerate(nbformat.read(page, as_version=4).cells, start=1):
        place = f"{page.name}, cell {number}"
        if cell.cell_type == "code":
            found += [
                Item("box", name, place)
                for name in re.findall(r"\bask\([\"'](.*?)[\"']", cell.source)
            ]
        else:
            found += read(cell.source, place)
    return found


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
            item = replace(
                item, **{"name" if piece["kind"] == "is" else "excuse": piece["comment"]}
            )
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
            if heading := ONE_FORMULA.fullmatch("".join(header[column : column + 1])):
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


def _docstrings() -> Iterator[tuple[str, str]]:
    """What the reference page shows."""
    for name in companion.__all__:
        thing = getattr(companion, name)
        if inspect.isclass(thing) or inspect.isfunction(thing):
            members = [
                (f"{name}.{key}", getattr(thing, key)) for key in vars(thing) if key[0] != "_"
            ]
            for place, each in [(name, thing), *members]:
                yield f"the docstring of {place}", (inspect.getdoc(each) or "").partition(">>>")[0]
