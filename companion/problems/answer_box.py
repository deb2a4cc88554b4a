"""The HTML of an answer box. `explore/static/answer.js` judges what is typed in it."""

import json
from collections.abc import Iterable
from html import escape

from .exercises import Exercise


def answer_box(exercise: Exercise, name: str, others: Iterable[Exercise] = ()) -> str:
    """The browser keeps the answer under `name`. No answer to the `others` may pass for it."""
    key = {
        "asks": exercise.asks,
        "answer": float(exercise.answer),
        "slips": [[float(value), advice] for advice, value in exercise.slips.items()],
        "others": [float(other.answer) for other in others if other.answer != exercise.answer],
    }
    return (
        f'<form class="companion answer" data-name="{escape(name)}" '
        f'data-key="{escape(json.dumps(key))}">'
        f'<label>{escape(exercise.asks)} <input autocomplete="off" spellcheck="false" '
        'autocapitalize="off" size="12" maxlength="120" disabled></label>'
        '<button data-lm-suppress-shortcuts disabled>Check</button><p role="status"></p></form>'
    )
