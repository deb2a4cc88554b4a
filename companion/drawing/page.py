"""A figure as HTML, with every frame worked out in advance. `static/` brings it to life."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files

from .frame import Frame, Slider
from .marks import PALETTE
from .svg import slots

STATIC = files(__package__) / "static"


def frame_table(sliders: Sequence[Slider], frames: Sequence[Frame]) -> str:
    """JSON: each string once, and for each slot that moves, its string's number in each frame."""
    strings: dict[str, int] = {}
    moving = {
        slot: [strings.setdefault(text, len(strings)) for text in column]
        for slot, column in enumerate(slots(frames))
        if len(set(column)) > 1
    }
    table = {
        "counts": [len(s.stops) for s in sliders],
        "slots": moving,
        "strings": [*strings],
    }
    # No text may end the script that holds it, or open a comment there.
    text = json.dumps(table, separators=(",", ":"), ensure_ascii=False)
    return text.replace("</", r"<\/").replace("<!", r"\u003c!")


def native_slider(slider: Slider) -> str:
    """A range input over the slider's stops. It stays disabled until a script takes charge."""
    texts, last, start = slider.texts, len(slider.stops) - 1, slider.stops.index(slider.start)
    marks = ""
    for stop in map(slider.stops.index, slider.marked):
        # A long text at either end would stick out of the figure if it were centred.
        sticks_out = stop in (0, last) and len(texts[stop]) > 5
        share = stop / max(1, last)
        end = f' data-end="{share:.0f}"' if sticks_out else ""
        place = f'data-stop="{stop}" style="left:{share:.2%}"{end}'
        marks += f"<span {place}>{texts[stop]}</span>"
    label = escape(slider.label)
    return (
        f'<div class="slider"><span aria-hidden="true">{label}</span>'
        f'<span class="value" aria-hidden="true">{texts[start]}</span>'
        f'<input type="range" name="{slider.name}" min="0" max="{last}" value="{start}" '
        f'aria-label="{label}" aria-valuetext="{texts[start]}" data-texts="{" ".join(texts)}" '
        f'autocomplete="off" disabled><span class="marks" aria-hidden="true">{marks}</span></div>'
    )


def baked(name: str, sliders: Sequence[Slider], drawing: str, table: str) -> str:
    script = f'<script type="application/json">{table}</script>' if table else ""
    return (
        f'<div class="companion figure" data-figure="{name}">'
        f'<div class="sliders">{"".join(map(native_slider, sliders))}</div>{drawing}{script}</div>'
    )


def whole_page(title: str, figure: str) -> str:
    return f"""<!doctype html>
<html lang="en" data-theme="system">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{style_sheet()}
body {{ margin: 0; background: var(--companion-paper); }}</style>
<main class="projected">{figure}</main>
<script>{(STATIC / "figure.js").read_text("utf-8")}
wireFigure(document.querySelector(".figure"));</script>
</html>
"""


def style_sheet() -> str:
    """The palette, light and dark, and then the figures' style."""
    light, dark = (
        "".join(f"--companion-{name}:{pair[theme]};" for name, pair in PALETTE.items())
        + f"--companion-invert:{theme};"
        for theme in (0, 1)
    )
    chosen = '[data-theme="dark"], [data-jp-theme-light="false"], .vscode-dark'
    return (
        f":root {{{light}}}\n@media screen {{ {chosen} {{{dark}}} }}\n"
        f'@media screen and (prefers-color-scheme: dark) {{ [data-theme="system"] {{{dark}}} }}\n'
        + "".join(f".companion .{name} {{color:var(--companion-{name})}}\n" for name in PALETTE)
        + (STATIC / "companion.css").read_text("utf-8")
    )
