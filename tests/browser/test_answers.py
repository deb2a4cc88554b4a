"""Typed answers, in the chapters and on the Practice page."""

import html
import itertools
import json
import math
import re

from playwright.sync_api import expect

from checks.book import SITE, notebooks
from companion.problems.exercises import all_exercises
from companion.problems.variants import COUNT, variant

VERDICTS = {
    0.8: {
        "Right": ["4/5", "0.8", ".8", "0,8", " 4 / 5 ", "0.80", "8e-1", "+0. 8", "0,800", "80 %", "g₁ = 4/5", "0.8.", "4÷5"],
        "Not yet": ["0.7", "0.81", "5/4", "−0.8", "0", "1"],
        "Type one number": ["", "abc", "1/0", "0.8.1", "1 2", "1e999", "<b>1</b>", ".", "alert(1)", "(4/5", "4/5 =", "√-1"],
        "two things": ["4/5/6", "8/5(2)", "1/2√2", "√1/2"],
        "not equal": ["4/5 = 0.9"],
    },
    4 / 13: {
        "Right": ["0.31", "0.3077", "8/26", "31%", "g₁ = 4/13 ≈ 0.308", "4/(4+9)", "~0.31", "0.30769...", "0.307…", "308/1000",
                  "４／１３", "λ/(λ+σ²) = 4/[4+3²] = 0.3", "3.1×10^-1", "3.1 x 10⁻¹", "≈ .31"],
        "Close": ["0.3", "0.307", "4 * 0.0769"],
        "Not yet": ["0.35", "1/3", "4/4+9"],
    },
    0.5: {"Right": ["½", "1⁄2", "√(1/4)", "sqrt(2)^-2"]},
    10 / 7: {"Right": ["1 3/7"], "Not yet": ["13/7"]},
    1.5: {"Right": ["1½"]},
    -2: {"Right": ["−2", "-2", "– 2", "-2.0", "-4/2", "(-2)", "-√4"], "Not yet": ["2"]},
    4: {"Right": ["2²", "2**2", "2(2)", "2·2"]},
    22: {"Not yet": ["2²"]},
    0.7: {"Not yet": ["1"]},
    1.3: {"Right": ["1,3", "1,30"], "Type 1.300 or 1300": ["1,300"], "Not yet": ["1"]},
    1 / 8: {"Right": ["0.125", "0.13"], "Close": ["0.12"]},
    25 / 2: {"Right": ["12.5"], "Close": ["12", "13"]},
    86 / 7: {"Right": ["12.3", "12.29"], "Close": ["12"]},
    14 / 3: {"two things": ["4.(6)", "4.67 (14/3)"], "Right": ["(2^2+1^2+3^2)/3"]},
    0.144: {"Right": ["0.48(0.8 - 0.5)"]},
    1 / (1 + math.exp(-1)): {"Right": ["1/(1+exp(-1))", "e^(-1/8)/(e^(-9/8) + e^(-1/8)) ≈ 0.731"], "not equal": ["exp(-1) = 0.731"]},
    2 * math.tanh(0.5): {"Right": ["2tanh(1/2)", "2 tanh(0.5) = 0.924"], "two things": ["2 tanh 1/2"], "Type one number": ["2e"]},
}  # fmt: skip


def judged(page, cases):
    """What the box says to each (text, key). As JSON, since Playwright sends long lists slowly."""
    judge = "cases => JSON.stringify(JSON.parse(cases).map(([text, key]) => judge(text, key)[1]))"
    return json.loads(page.evaluate(judge, json.dumps(cases)))


def key_of(exercise):
    return {
        "asks": exercise.asks,
        "answer": float(exercise.answer),
        "slips": [[float(v), a] for a, v in exercise.slips.items()],
    }


def test_numbers_as_people_type_them(reader):
    cases = [
        (text, answer, verdict)
        for answer, verdicts in VERDICTS.items()
        for verdict, texts in verdicts.items()
        for text in texts
    ]
    said = judged(
        reader().open("a-gains"), [(text, {"answer": a, "slips": []}) for text, a, _ in cases]
    )
    assert [
        (case, words) for case, words in zip(cases, said, strict=True) if case[2] not in words
    ] == []


def test_no_slip_is_called_right_at_any_number_of_digits(reader):
    page, book = reader().open("a-gains"), all_exercises()
    asked = judged(page, [("3.2", key_of(book["diagonal"])), ("4.7", key_of(book["heavy noise"]))])
    assert all("more digits" in words for words in asked)
    exercises = [
        *book.values(),
        *(e for n in range(1, COUNT + 1) for p in variant(n).parts.values() for e in p.exercises),
    ]
    slips = [
        (f"{float(v):#.{digits}g}", key_of(e))
        for e in exercises
        for v in e.slips.values()
        for digits in (2, 3, 5)
    ]
    assert not any("Right" in words for words in judged(page, slips))
    rights = [
        (text, key_of(e))
        for e in exercises
        for text in (str(e.answer), f"{float(e.answer) * (1 + 1e-12):.4g}")
    ]
    assert [
        case
        for case, words in zip(rights, judged(page, rights), strict=True)
        if "Right" not in words
    ] == []


def test_a_name_or_another_boxs_answer_does_not_pass(reader):
    page, book = reader().open("practice"), all_exercises()
    typed = [
        ("σ = 2", "uneven"),
        ("sigma^2 = 2", "uneven"),
        ("g2 = 4/13", "gain"),
        ("g = 4/13", "gain"),
    ]
    said = judged(page, [(text, key_of(book[name])) for text, name in typed])
    assert ["Right" in words for words in said] == [False, True, False, True]
    cases = []
    for number in range(1, COUNT + 1):
        script = next(SITE.glob(f"_assets/*/practice/{number}.js")).read_text("utf-8")
        keys = [
            json.loads(html.unescape(key))
            for key in re.findall(r'data-key=\\"(.*?)\\"', script.replace(r"\\u", r"\u"))
        ]
        for key, other, digits in itertools.product(keys, keys, (2, 3)):
            text = f"{other['answer']:.{digits}g}"
            if key["answer"] not in (other["answer"], float(text)):
                cases.append((text, key))
    assert len(cases) > 30_000
    assert not any("Right" in words for words in judged(page, cases))


def answer(form, text):
    form.get_by_role("textbox").fill(text)
    form.get_by_role("textbox").press("Enter")
    return expect(form.get_by_role("status"))


def test_every_box_in_the_chapters_takes_its_answer_and_names_its_slips(reader):
    tab, asked = reader(), 0
    for notebook in notebooks():
        for form in tab.open(notebook.stem).locator("form.answer").all():
            key = json.loads(form.get_attribute("data-key"))
            for value, said in [(key["answer"], "Right"), *key["slips"]]:
                answer(form, f"{value:.3g}").to_contain_text(said)
            asked += 1
    assert asked == len(all_exercises())


def test_practice_from_a_file(reader):
    tab = reader(SITE.as_uri(), viewport={"width": 360, "height": 740})
    page = tab.open("practice", "#variant=17")
    expect(page.locator("#which")).to_contain_text("Variant 17 of")
    forms = page.locator("form.answer")
    answer(forms.first, "2/3").to_contain_text("Right")
    answer(forms.first, "0.857").to_contain_text("σ was used")
    answer(forms.nth(5), "20.25").to_contain_text("weaker direction")
    page.locator("summary").first.click()
    expect(page.locator("details[open] mfrac").first).to_be_visible()

    page.get_by_role("button", name="New numbers").click()
    expect(page.locator("#which")).not_to_contain_text("Variant 17 of")
    number = int(re.search(r"variant=(\d+)", page.url)[1])
    expect(forms.first.get_by_role("textbox")).to_have_value("")
    page.reload()
    expect(page.locator("#which")).to_contain_text(f"Variant {number} of")
    answer(forms.nth(4), str(variant(number).parts["b"].exercises[2].answer)).to_contain_text(
        "Right"
    )
    page.go_back(wait_until="commit")
    expect(page.locator("#which")).to_contain_text("Variant 17 of")
    page.evaluate("location.hash = 'variant=<b>999'")
    expect(page.locator("#which")).to_contain_text(
        "<b>999 cannot be shown: the variants run from 1 to 240"
    )


def test_answers_and_their_marks_are_kept(reader):
    tab = reader(permissions=["clipboard-read", "clipboard-write"])
    page = tab.open("practice", "#variant=17")
    expect(page.locator("#which")).to_contain_text("Variant 17 of")
    first, second = page.locator("form.answer").first, page.locator("form.answer").nth(1)
    answer(first, "2/3").to_contain_text("Right")
    second.get_by_role("textbox").fill("1/")

    def leave_and_go_back():
        page.locator("[rel=next]").click()
        page.go_back(wait_until="commit")

    for come_back in (
        page.reload,
        leave_and_go_back,
        page.locator("#contents").get_by_text("Practice").click,
    ):
        come_back()
        expect(page.locator("#which")).to_contain_text("Variant 17 of")
        expect(first.get_by_role("status")).to_contain_text("Right")
        expect(second.get_by_role("textbox")).to_have_value("1/")
        expect(second.get_by_role("status")).to_be_empty()
    other = tab.context.new_page()
    other.goto(page.url)
    answer(other.locator("form.answer").nth(1), "1/4").to_contain_text("Right")
    expect(second.get_by_role("status")).to_contain_text("Right")

    page.bring_to_front()
    page.locator(".practice p").first.select_text()
    page.keyboard.press("Control+c")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "σ² = 9 in each" in copied and "\n" not in copied
    page.emulate_media(media="print")
    expect(page.locator(".practice details p").first).to_be_hidden()
