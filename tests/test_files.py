"""A CSV file as people save it, and a reader's own drawings."""

import re
from html import unescape

import numpy as np
import pytest
from pytest import approx

from companion import POINTS, read_csv, write_csv
from companion.explore import draw

ROWS = [[1.5, -2], [0.125, 4000]]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.csv"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1.5,-2\n0.125,4000", []),
        ("\ufeffa,b\r\n1.5,-2\r\n0.125,4e3\r\n", ["a", "b"]),
        ("Größe;b, in m\n1,5;-2\n0,125;4000\n;\n", ["Größe", "b, in m"]),
        ("\n\na\tb\n\n1,5\t−2\n0,125\t4000\n\n", ["a", "b"]),
        (',"a; x", b,\n,"1,5", -2,\n,,,\n,"0,125", +4000,\n', ["a; x", "b"]),
        ("a;b\r1.5;-2\r0.125;4000", ["a", "b"]),
    ],
)
def test_it_is_read_as_saved_and_written_back_alike(path, text, names):
    path.write_bytes(text.encode())
    table = read_csv(path)
    assert (table.rows.tolist(), table.names) == (ROWS, names)
    write_csv(path, table.rows / 3, like=table)
    again = read_csv(path)
    assert again.rows == approx(table.rows / 3, rel=1e-11) and again[1:] == table[1:]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "it is empty"),
        ("a,b\n", "no numbers under it"),
        ("a,b\n\n1,2\n3,\n", "line 4, column 2 must be a number; got ''"),
        ("a,b\n1,nan\n", "line 2, column 2 must be a number; got 'nan'"),
        ("day,t\n2026-01-01,2\n", "line 2, column 1 must be a number; got '2026-01-01'"),
        ("My data\na,b\n1,2\n", "line 1 has fewer columns"),
        ("1,5\n2,5\n", "'1,5' may be one number or two"),
        ("1.234;5\n", "'1.234' may be for decimals or for thousands"),
        ("a,,b\n1,,x\n", "line 2, column 3"),
        ("1,x\n2,3\n", "line 1, column 2"),
        (",a\n0,2\n", "numbers the rows"),
        ('"1,234",5\n', "'1,234' may be for decimals or for thousands"),
        ("1.234,5;6\n", "may be for decimals or for thousands"),
        ("1,5;2.5\n", "one kind of decimal mark"),
    ],
)
def test_what_cannot_be_read_is_named(path, text, words):
    path.write_text(text)
    with pytest.raises(ValueError, match=f"mine.csv cannot be read: .*{re.escape(words)}"):
        read_csv(path)


@pytest.mark.parametrize("text", ["t\n1,5\n2", "t;\n1,5;\n2;", "t\n1.5\n2", "1.5\n2"])
def test_one_column(path, text):
    path.write_text(text)
    assert read_csv(path).rows.tolist() == [[1.5], [2]]


def test_another_encoding_is_named(path):
    path.write_text("a,b\n1,2", "utf-16")
    with pytest.raises(ValueError, match="CSV UTF-8"):
        read_csv(path)


def test_a_header_of_numbers(path):
    path.write_text("0,1,2\n4,5,6")
    with pytest.raises(ValueError, match="Pass header=True or False"):
        read_csv(path)
    assert len(read_csv(path, header=False).rows) == 2
    path.write_text("400,410\n4.5,5")
    assert read_csv(path, header=True).names == ["400", "410"]


def test_a_name_stays_text_in_a_spreadsheet_and_a_refused_write_spoils_nothing(path):
    path.write_text("=A2+1,@b\n1,2")
    table = read_csv(path)
    write_csv(path, [[-1, 2]], like=table)
    with pytest.raises(ValueError, match="the 2 columns of like; got 3"):
        write_csv(path, [[1, 2, 3]], like=table)
    assert path.read_text() == "'=A2+1,'@b\n-1,2\n"


def test_a_drawing_holds_what_it_was_given():
    figure = draw({"<b>": [5, 7, 6]}, dots=POINTS, pictures={"p": [[0, 2, 4]]}, title="T").figure
    chart, picture = figure.plot().axes
    assert [line.get_xydata().tolist() for line in chart.lines] == [
        POINTS.tolist(),
        [[0, 5], [1, 7], [2, 6]],
    ]
    assert chart.get_ylim() == approx((-2.36, 7.36))
    assert picture.images[0].get_array()[0].tolist() == [1, 0.5, 0]
    assert "<b>" not in figure.html() and "<b>" in unescape(figure.html())


@pytest.mark.parametrize(
    "values", [[0], [3, 3], [1e9, 1e9 + 1e-3], [1e-200, 3e-200], [-1e200, 1e200]]
)
def test_any_range_can_be_drawn(values):
    figure = draw(dots=values).figure
    assert "nan" not in figure.html() and len(figure.frame().panels[0].y.ruler.ticks) > 1


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, "nothing to draw"),
        ({"curves": {"mine": [1, np.nan]}}, "mine must be finite"),
        ({"curves": np.ones((2, 9))}, "np.column_stack"),
        ({"dots": np.ones(100_001)}, "at most 100,000"),
        ({"dots": dict.fromkeys("abcdefg", (1, 2))}, "at most 6"),
        ({"curves": {"a": [1]}, "dots": {"a": [1]}}, "not both"),
        ({"pictures": np.ones((4, 4, 3))}, "(height, width)"),
    ],
)
def test_what_cannot_be_drawn_is_named(given, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        draw(**given)
