"""The HTML of an answer box. `static/answer.js` judges what is typed in it."""

import json
from html import escape

from .exercises import Exercise


def answer_box(exercise: Exercise) -> str:
    key = {
        "answer": float(exercise.answer),
        "slips": [[float(value), advice] for advice, value in exercise.slips.items()],
    }
    return (
        f'<form class="companion answer" data-key="{escape(json.dumps(key))}">'
        f'<label>{escape(exercise.asks)} <input autocomplete="off" spellcheck="false" '
        'autocapitalize="off" size="12" maxlength="120" disabled></label>'
        '<button data-lm-suppress-shortcuts disabled>Check</button><p role="status"></p></form>'
    )
