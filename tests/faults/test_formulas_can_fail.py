"""An author's slips, planted in the real pages, and how the check reads a formula."""

import shutil

import pytest

from checks import page
from checks.book import ROOT
from checks.formulas import reading
from checks.formulas.judge import Judge
from checks.formulas.scope import Scope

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
    "the cross term": (A, r"+ 2w(w - 1)", r"+ 2w(w - 1) + w", "differ"),
    "an integral": (E, r"\frac{x - \tilde x}{\sigma^2}", r"\frac{\tilde x - x}{\sigma^2}", "differ"),
    "an order": (D, r"- \frac{\sigma^4}{\lambda_i}", r"- \frac{\sigma^6}{\lambda_i}", "differ"),
    "names swapped": (B, "$g_1 = 4/5$ and $g_2", "$g_2 = 4/5$ and $g_1", "g_2 and 4/5 differ: 0.5 against 0.8"),
    "σ for a setting": (REAL, r"digits with $\sigma^2 = 16$", r"digits with $\sigma = 16$", "the text starts from σ² = 256"),
    "a table's label": (GLANCE, "| $g_1$ | $g_2$ |", "| $g_2$ | $g_1$ |", "g_2 and 0.99751 differ"),
    "another setting": (B, r"do at $\sigma^2 = 1$", r"do at $\sigma^2 = 2$", "the text starts from σ² = 2"),
    "a stored output": (B, "L = 1.3", "L = 1.4", "1.3 against 1.4"),
    "a question's number": (REAL, r"\lambda = 48", r"\lambda = 40", "exercises.py is 4/3 ≈ 1.333333, but"),
    "another thing asked": (A, "the gain $g_1$?", "the gain $g_2$?", "exercises.py is 4/13 ≈ 0.3076923, but"),
    "another box": (A, 'ask("gain")', 'ask("cross")', "exercises.py is 0.7, but"),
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
    shutil.copy(ROOT / "_toc.yml", tmp_path)
    (tmp_path / "chapters").mkdir()
    (tmp_path / "chapters" / name).write_text(text.replace(old, new, 1), "utf-8")
    assert message in "\n".join(page.check(tmp_path / "chapters" / name).problems)


READINGS = (
    r"Take $\sigma^2 = 4$. For any $m$, the mean of $m$ readings leaves "
    r"$L_m = \sum_i \frac{\lambda_i\sigma^2}{m\lambda_i + \sigma^2}$. "
)


def judged(markdown):
    judge = Judge([*reading.read(markdown, "page")], Scope())
    return judge, "\n".join(judge.problems())


def problems(markdown):
    return judged(markdown)[1]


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
        r"As $\sigma^2 \rightarrow 0$, $g_i \longrightarrow 1$.",
        r"$\lim_{\sigma^2 \to \infty} L = \text{tr}\,\mathbf{S}$ and $\lim\limits_{\sigma \to 0} M = I$",
        r"At $\sigma^2 = 1$, $g_2 = \frac12$, $g_1 = \frac4{5}$, $L = 1\frac{3}{10}$ and $\sqrt2^2 = 2$.",
        r"$\lambda^2_1 = 16$ and $\operatorname{Tr}(S^2) = \sum^d_{i=1} \lambda^2_i$",
        r"$\mathbb E[\boldsymbol{\epsilon}\boldsymbol\epsilon^{\mathsf T}] = \sigma^2 \mathbf I$",
        r"$$S = \begin{bmatrix} 2.92 & 1.44 \\ 1.44 & 2.08 \end{bmatrix} \tag{1}$$",
        r"$\|u_1\|_2^2 = 1$, $\|S\|_2 = \lambda_1$ and $\left\| S \right\|^2_{\mathrm F} = 17$",
        r"$\tilde{\vec x} = \vec x + \vec{\varepsilon}$ and $\vec u_1^\intercal \vec u_2 = 0$",
        r"$\mathbb{E}[\tilde{\mathbf{x}}\,\mathbf{x}^\mathrm{T}] = S$",
        r"$\det M = \det \operatorname{diag}(g_1, g_2)$",
        r"For any $M$, $L(M^*) \leqslant L(M)$ and $M^\star u_i = g_i^* u_i$.",
        r"$g_i = \frac{1}{1 + \frac{\sigma^2}{\lambda_i}}$ and $\frac1n \sum_{j=1}^{n} \|x_j\|^2 = 5$",
        r"Let $\ell(h) = (1 - h)^2\lambda_1 + \sigma^2 h^2$. Then $\ell(g_1) = L_1$.",
        READINGS
        + r"At $m = 4$, $L_m = 1.3$, and at $m = 2$, $L_m = 2$. As $m \to \infty$, $L_m \to 0$.",
        r"Let $m = 4$, so that $m\lambda_1 = 16$. With $m = 2$, $m\lambda_1 = 8$.",
        "It has 2<!-- unchecked: a count --> folds, as in 2009.",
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
        (r"<!-- data: digit -->At $\sigma^2 = 1$, $L = 1.3$.", "or else is `digits`"),
        (r"Take $\sigma^2 = 1$, so that $g_1 = 0.9$.", "differ"),
        ("At $\\sigma^2 = 1$, $L = 1.3$.\n\n## Later\n\n$L = 1.3$", "line 5"),
        (r"$L = 1.3$ at $\sigma^2 = 1$", "nothing after it in its section uses"),
        (r"$b_1 = 4/5$", "nothing after it in its section uses"),
        (r"$L_i \le \min(\lambda_i, \sigma)$", "differ"),
        (r"$L \approx 2\sigma^2$", "needs a limit"),
        (READINGS + r"At $m = 4$, $L_m = 2$.", "1.3 against 2"),
        (READINGS + r"As $m \to \infty$, $L_m \to 1$.", "differ"),
        (
            r"Let $m = 4$, so that $m\lambda_1 = 16$ and $m = 2$.",
            "nothing after it in its section uses",
        ),
        (r"$L = Q$", "Q has no meaning here"),
        (r"$L = \oint f$", "cannot read it from '\\\\oint"),
        (r"$g_1 = \lambda_1/2\sigma^2$", "brackets round any product"),
        (r"$M = S + \sigma^2$", "adds things of shapes"),
        (r"$S - \sigma^2 I$", "nothing checks this"),
        (r"$$S + \sigma^2 I$$", "states nothing"),
        (r"$\sum_{i=1}^{n} \lambda_i = \mathrm{tr}\,S$", "the index 3, and they run from 1 to 2"),
        (r"$\sum_{i=0}^{d} \lambda_i = \mathrm{tr}\,S$", "the index 0"),
        (r"At $\sigma^2 = 1$, $L(g_2 u_2 u_2^\top) = 9\frac{1}{2}$.", "4.5 against 9.5"),
        (r"$\|S\|_2^2 = 17$", "16 against 17"),
        (r"$\lim_{\sigma^2 \to 0} L = \lambda_2$", "differ"),
        (r"Let $x = 3$. Then $\mu = 3$.", "x is drawn at random, so give it a set"),
        (r"Let $\lambda = 9$. At $\sigma^2 = 4$, $g_1 = 1/2$.", "9/13 ≈ 0.6923077 against 0.5"),
        (r"$u_1 u_2 = 0$", "multiplies things of shapes (2, 1) and (2, 1)"),
        (r"$\sqrt{S} = I$", "where only a number can stand"),
        (r"$1/(\lambda_2 - \lambda_2) = 0$", "divides by zero"),
        (r"$$M \odot M = I$$", "<!-- unchecked: why -->"),
        (r"$7$<!-- output: simulated -->", "no output on this page has the label 'simulated'"),
        (r"$1.3$<!-- is: \mathrm{tr}\,S -->", "differ: 5 against 1.3"),
        ("It is 1.3.\n\n<!-- check: best(1).loss -->", "is not in docs/checks.md"),
        *(
            (text, "outside $…$")
            for text in ("½", "σ² is large", "L = loss", r"\(L\)", "`1.3`", "$L")
        ),
    ],
)
def test_a_false_or_unchecked_one_is_named(markdown, message):
    assert message in problems(markdown)


def test_excuses_are_listed_and_definitions_are_not_counted_as_verified():
    judge, found = judged(
        "$$M \\odot M = Q$$\n\n<!-- unchecked: entry by entry -->\n\n"
        r"Let $r = 7\sigma^2$. Then $2r = r + r$."
    )
    assert (found, judge.tally) == ("", {"excused": 1, "definitions": 1, "verified": 1})
    assert judge.excuses == [r"page, line 1, M \odot M = Q: entry by entry"]
    judge, found = judged("$L = 7$, in 3 ways. <!-- unchecked page: another problem -->")
    assert (found, judge.excuses) == ("", ["page, line 1, the whole page: another problem"])


def test_a_bug_in_the_check_is_reported_as_one():
    broken = Scope(data=None)
    (found,) = Judge([*reading.read("$n = 4$", "page")], broken).problems()
    assert "That is a bug in the check" in found
