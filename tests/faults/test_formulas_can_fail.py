"""An author's slips, planted in the real pages, and how the check reads a formula."""

import pytest

from checks import reading
from checks.book import ROOT
from checks.judge import Judge

A, B, C, D, E = (
    "a-gains.ipynb",
    "b-optimal-map.ipynb",
    "c-rank-one.ipynb",
    "d-limits.ipynb",
    "e-tweedie.ipynb",
)
REAL, GLANCE = "real-data.ipynb", "at-a-glance.md"

SLIPS = {
    "σ for σ²": (A, r"{\lambda_i + \sigma^2}, \qquad L_i", r"{\lambda_i + \sigma}, \qquad L_i", "cell 1, line 7"),
    "a sign": (A, r"S\,(S + \sigma^2 I)", r"S\,(S - \sigma^2 I)", "on a random problem with λ = "),
    "a power": (GLANCE, r"I)^{-1}$", r"I)^{-2}$", "differ"),
    "Tweedie's sign": (E, r"\tilde x + \sigma^2\, \nabla", r"\tilde x - \sigma^2\, \nabla", "differ"),
    "the cross term": (A, r"+ 2\,(Mx - x)", r"+ 3\,(Mx - x)", "differ"),
    "an integral": (E, r"\frac{x - \tilde x}{\sigma^2}", r"\frac{\tilde x - x}{\sigma^2}", "differ"),
    "an order": (D, r"- \frac{\sigma^4}{\lambda_i}", r"- \frac{\sigma^6}{\lambda_i}", "differ"),
    "names swapped": (B, "$g_1 = 4/5$ and $g_2", "$g_2 = 4/5$ and $g_1", "g_2 and 4/5 differ: 0.5 against 0.8"),
    "σ for a setting": (REAL, r"digits with $\sigma^2 = 16$", r"digits with $\sigma = 16$", "L and 305.8 differ"),
    "a table's label": (C, "| $u_1$ | $0.8$", "| $u_2$ | $0.8$", "L_1(M_v) and 0.8 differ"),
    "another setting": (B, r"do at $\sigma^2 = 1$", r"do at $\sigma^2 = 2$", "L and 1.3 differ"),
    "a question's number": (REAL, r"\lambda = 48", r"\lambda = 40", "its key is 1.333333, but"),
    "another thing asked": (A, "the gain $g_1$?", "the gain $g_2$?", "its key is 0.3076923, but"),
    "another box": (A, 'ask("gain")', 'ask("cross")', "its key is 0.7, but"),
    "a solution with no answer": (A, ", so $L = 0.7$", "", "never states that L = 0.7"),
    "a number in prose": (A, "a compromise", "a compromise of 7 parts", "outside $…$"),
    "a number with no name": (B, "$L = 1.3$ is below", "$1.3$ is below", "nothing checks this"),
}  # fmt: skip


@pytest.mark.parametrize("slip", SLIPS)
def test_a_planted_slip_is_found(tmp_path, slip):
    name, old, new, message = SLIPS[slip]
    if name.endswith(".ipynb"):
        old, new = (text.replace("\\", "\\\\").replace('"', '\\"') for text in (old, new))
    text = (ROOT / "chapters" / name).read_text("utf-8")
    assert old in text
    (tmp_path / name).write_text(text.replace(old, new, 1), "utf-8")
    assert message in "\n".join(Judge(reading.items(tmp_path / name)).problems())


def problems(markdown):
    return "\n".join(Judge([*reading.read(markdown, "page")]).problems())


@pytest.mark.parametrize(
    "markdown",
    [
        r"$MS = SM$, $\mathrm{tr}\,M = \sum_{i=1}^d g_i$ and $\det M = g_1 g_2$",
        r"$$\begin{aligned} I - M &= \sigma^2 (S + \sigma^2 I)^{-1} \\ &= \sum_i (1 - g_i) u_i u_i^T \end{aligned}$$",
        r"$L = \sigma^2 \operatorname{tr}(M) \leq \dfrac{\|I\|^2 \sigma^2}{1}$ and $g_2 < g_1$",
        r"At $\sigma^2 = 9$, $g_1 = 0.308$, $g_1 \approx 0.31$ and $g_2 = \frac{1}{10}$.",
        r"At $\sigma^2 = 1$, $L = g_1 + g_2$. At $\sigma^2 = 0.01$, $L_D = 2.39 \times 10^{-23}$.",
        r"For any $M$, $\frac{\partial L}{\partial M} = 2(M - I)S + 2\sigma^2 M$.",
        r"Let $\theta = 45^\circ$ and $v = \cos\theta\,u_1 + \sin\theta\,u_2$. At $\sigma = 1$, $L(M_v) = 3.15$.",
        r"Suppose that $\lambda = (9,\ 1)$. At $\sigma^2 = 1$, $L = 1.4$.",
        r"It has $7$<!-- unchecked: a count of pages --> pages, as in (I.12.7) and [Efron 2011](b.md).",
        "```python\nx = 2\n```\n\nCall `np.eye(2)`.",
    ],
)
def test_a_true_formula_needs_no_help(markdown):
    assert problems(markdown) == ""


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        (r"For any $M$, $MS = SM$.", "differ"),
        (r"At $\sigma^2 = 1$, $g_i = \lambda_i/(\lambda_i + \sigma)$.", "differ"),
        (r"At $\sigma^2 = 9$, $g_1 = 0.3$.", "differ"),
        (r"At $\sigma^2 = 100$, $L = 4.83$.", "differ"),
        (r"At $\sigma^2 = 10^{-9}$, $L = 7 \times 10^{-9}$.", "differ"),
        (r"<!-- data: digit -->At $\sigma^2 = 1$, $L = 1.3$.", "must be example or digits"),
        (r"Take $\sigma^2 = 1$, so that $g_1 = 0.9$.", "differ"),
        ("At $\\sigma^2 = 1$, $L = 1.3$.\n\n## Later\n\n$L = 1.3$", "line 5"),
        (r"$L = 1.3$ at $\sigma^2 = 1$", "nothing after it in its section uses"),
        (r"$b_1 = 4/5$", "nothing after it in its section uses"),
        (r"$L_i \le \min(\lambda_i, \sigma)$", "differ"),
        (r"$L \approx 2\sigma^2$", "needs a limit"),
        (r"$L = Q$", "Q has no meaning here"),
        (r"$L = \oint f$", "cannot read it from '\\\\oint"),
        (r"$g_1 = \lambda_1/2\sigma^2$", "brackets round any product"),
        (r"$M = S + \sigma^2$", "adds things of shapes"),
        (r"$S - \sigma^2 I$", "nothing checks this"),
        (r"$$S + \sigma^2 I$$", "states nothing"),
        (r"$$L = 7$$<!-- unchecked: why not -->", "cannot be excused"),
        (r"$1.3$<!-- is: \mathrm{tr}\,S -->", "differ: 5 against 1.3"),
        ("It is 1.3.\n\n<!-- check: best(1).loss -->", "of an older kind"),
        *(
            (text, "outside $…$")
            for text in ("½", "σ² is large", "L = loss", r"\(L\)", "`1.3`", "$L")
        ),
    ],
)
def test_a_false_or_unchecked_one_is_named(markdown, message):
    assert message in problems(markdown)
