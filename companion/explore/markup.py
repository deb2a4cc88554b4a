"""The HTML of a figure and of an answer box. `static/` holds their scripts and style."""

import json
from html import escape
from itertools import product

from ..exercises import Exercise
from ..figures.parts.figure import Figure, Frame, Slider
from .draw import panel_svgs, themed


def drawing(figure: Figure, frame: Frame) -> str:
    """The readouts and panels, as a still that `paint.js` can move."""
    first_slot = sum(map(len, frame.panels))
    readouts = "".join(
        f'<div><dt>{escape(name)}</dt><dd data-slot="{slot}" '
        f'style="color:{themed(readout.colour)}">{escape(readout.text)}</dd></div>'
        for slot, (name, readout) in enumerate(frame.readouts.items(), first_slot)
    )
    return (
        f'<dl class="readouts">{readouts}</dl>'
        f'<div class="panels" role="img" aria-label="{escape(figure.description)}">'
        f"{''.join(panel_svgs(figure, frame))}</div>"
    )


def native_slider(slider: Slider) -> str:
    """A range input over the slider's stops. It stays disabled until a script takes charge."""
    texts, last = slider.texts, len(slider.stops) - 1
    start = slider.stops.index(slider.start)
    marks = "".join(
        f'<span style="left:{stop / last:.2%}">{texts[stop]}</span>'
        for stop in map(slider.stops.index, slider.marked)
    )
    return (
        f'<label class="slider"><span class="name">{escape(slider.label)}</span>'
        f'<span class="value" aria-hidden="true">{texts[start]}</span>'
        f'<input type="range" name="{slider.name}" min="0" max="{last}" value="{start}" '
        f'aria-valuetext="{texts[start]}" data-texts="{" ".join(texts)}" '
        f'autocomplete="off" disabled><span class="marks" aria-hidden="true">{marks}</span></label>'
    )


def baked(figure: Figure) -> str:
    """The figure with every frame worked out in advance, for a page that has no kernel."""
    names = [slider.name for slider in figure.sliders]
    strings: dict[str, int] = {}  # most marks ignore one slider or another, so store each once
    frames = [
        [
            strings.setdefault(text, len(strings))
            for text in figure.encode(figure.frame(**dict(zip(names, values, strict=True))))
        ]
        for values in product(*(slider.stops for slider in figure.sliders))
    ]
    data = json.dumps(
        {"strings": list(strings), "frames": frames}, separators=(",", ":"), ensure_ascii=False
    )
    data = data.replace("<", r"\u003c")  # so that no label can close the script
    sliders = "".join(map(native_slider, figure.sliders))
    return (
        f'<div class="companion figure" data-baked><div class="sliders">{sliders}</div>'
        f"{drawing(figure, figure.first_frame())}"
        f'<script type="application/json">{data}</script></div>'
    )


def answer_box(exercise: Exercise) -> str:
    """A form that `answer.js` judges against the exercise's numbers."""
    key = {
        "answer": float(exercise.answer),
        "slips": [[float(value), advice] for advice, value in exercise.slips.items()],
    }
    return (
        f'<form class="companion answer" data-key="{escape(json.dumps(key))}">'
        f'<label>{escape(exercise.asks)} <input autocomplete="off" spellcheck="false" '
        'size="10" maxlength="60" disabled></label>'
        '<button disabled>Check</button><p role="status"></p></form>'
    )
