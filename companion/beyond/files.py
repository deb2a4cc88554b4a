"""A reader's measurements, from a CSV file and back to one."""

import csv
import io
import math
import re
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .._inputs import Array, Numbers, arrays

ONE_NUMBER = re.compile(r"-?\d+(,\d+)?")
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[,.]\d{3}")

Line = tuple[int, list[str]]  # its number in the file, and its cells


class Measurements(NamedTuple):
    """What `read_csv` returns."""

    #: The numbers, of shape (n, d).
    rows: Array
    #: The header's names, if there was one.
    names: list[str]
    separator: str = ","
    decimal_mark: str = "."


def read_csv(path: str | PathLike[str], *, header: bool | None = None) -> Measurements:
    """Read a table of numbers in UTF-8, with commas, semicolons or tabs between them.

    Decimal commas, a byte-order mark, and empty rows and columns are all taken. Anything else
    that is not a number raises a ValueError with its line and column.

    Args:
        path: the file.
        header: whether the first row holds names. By default it does if it holds no number, so
            pass True if your columns are named by numbers, such as wavelengths.
    """
    try:
        text = Path(path).read_text("utf-8-sig")
        separator = _separator(text)
        lines, columns = _filled_lines(text, separator)
        if header is None:
            header = _is_header(lines[0][1])
        names, body = (lines[0][1], lines[1:]) if header else ([], lines)
        if not body:
            raise ValueError("it has a header, and no numbers under it")
        mark = _decimal_mark(body, separator)
        return Measurements(_numbers(body, columns, mark), names, separator, mark)
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text; save it as “CSV UTF-8”") from None
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path} cannot be read: {error}") from None


def write_csv(path: str | PathLike[str], rows: Numbers, like: Measurements | None = None) -> None:
    """Write rows of numbers to twelve digits, with the header and punctuation of `like`."""
    numbers = arrays.point_set(rows).array
    _, names, separator, mark = like or Measurements(numbers, [])
    if names and len(names) != numbers.shape[1]:
        raise ValueError(f"rows must have the {len(names)} columns of like; got {numbers.shape[1]}")
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    if names:  # a spreadsheet would run a name that starts like a formula
        writer.writerow(re.sub(r"^(?=[=+@-])", "'", name) for name in names)
    writer.writerows([f"{x:.12g}".replace(".", mark) for x in row] for row in numbers.tolist())
    # Excel needs a byte-order mark to read other letters.
    Path(path).write_text(text.getvalue(), "utf-8" if "".join(names).isascii() else "utf-8-sig")


def _separator(text: str) -> str:
    lines = [line for line in text.splitlines() if line.strip("\t;, ")]
    if not lines:
        raise ValueError("it is empty")
    for mark in "\t;":
        if mark in lines[-1]:
            return mark
    if not all(ONE_NUMBER.fullmatch(line) for line in lines[1:]):
        return ","
    if "," not in lines[0] and "," in text:
        return ";"  # there is one column, so any comma is a decimal mark
    if ONE_NUMBER.fullmatch(lines[0]):
        raise ValueError(f"{lines[0]!r} may be one number or two. Add a header, to settle that")
    return ","


def _filled_lines(text: str, separator: str) -> tuple[list[Line], list[int]]:
    """The lines less any empty rows and columns, and which columns are left."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    stripped = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
    lines = [(number, row) for number, row in stripped if any(row)]
    used = sorted({j for _, row in lines for j, cell in enumerate(row) if cell})
    for number, row in lines:
        if len(row) <= used[-1]:
            raise ValueError(
                f"line {number} has fewer columns than others. Complete it, or if it is a title "
                "or a note, remove it"
            )
    return [(number, [row[j] for j in used]) for number, row in lines], used


def _is_header(row: list[str]) -> bool:
    if not row[0]:
        raise ValueError("its first cell is empty. If that column numbers the rows, remove it")
    if len(row) > 2 and row == [str(j) for j in range(len(row))]:  # as pandas names columns
        raise ValueError("its first row, 0, 1, 2…, may be a header. Pass header=True or False")
    return all(math.isnan(_number(cell, ",")) for cell in row)


def _decimal_mark(lines: list[Line], separator: str) -> str:
    cells = [cell for _, row in lines for cell in row]
    marked = [cell for cell in cells if "," in cell or "." in cell]
    marks = {mark for mark in ",." if any(mark in cell for cell in marked)}
    usual = "," if separator == ";" else "."
    could_be_thousands = marks - {usual} and all(map(THOUSANDS.fullmatch, marked))
    if len(marks) == 2 or could_be_thousands:
        odd = next(cell for cell in marked if set(cell) & (marks - {usual}))
        raise ValueError(
            f"the mark in {odd!r} may be for decimals or for thousands. "
            "Save it with one kind of decimal mark, and no marks between thousands"
        )
    return marks.pop() if marks else usual


def _numbers(lines: list[Line], columns: list[int], mark: str) -> Array:
    numbers = np.array([[_number(cell, mark) for cell in row] for _, row in lines])
    if not np.isfinite(numbers).all():
        i, j = np.argwhere(~np.isfinite(numbers))[0]
        number, row = lines[i]
        raise ValueError(
            f"line {number}, column {columns[j] + 1} must be a number; got {row[j]!r}. "
            "Fill it in, or remove its row or its column"
        )
    return numbers


def _number(cell: str, mark: str) -> float:
    try:
        return float(cell.replace(mark, ".").replace("−", "-"))
    except ValueError:
        return math.nan
