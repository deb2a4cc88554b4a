// Compares a typed answer with the numbers that Python put in the form. Needs kept.js and number.js.
function judge(typed, { asks = "", answer, slips, others = [] }) {
  const { value, step, digits, cut, name, hint } = readNumber(typed);
  if (hint) return ["unread", hint];
  if (name && namesAnother(name, asks)) return ["unread", `That names something else. This box is for ${asks}.`];

  const gap = (target) => Math.abs(value - target);
  const equals = (target) => gap(target) <= 1e-9 * Math.abs(target);
  // A decimal of two digits or more may be rounded, or cut short if it ends in dots. A whole number is exact.
  const mayBeRounded = digits >= 2 && (step < 0.99 || cut);
  const isCutFrom = (target) => cut && Math.abs(target) >= Math.abs(value) && gap(target) < step;
  const fits = (target) => equals(target) || (mayBeRounded && (gap(target) < 0.500001 * step || isCutFrom(target)));
  const isHalfDown = Math.abs((Math.abs(answer) - Math.abs(value)) / step - 0.5) < 1e-6; // a half rounds up

  const slip = slips.find(([target]) => fits(target));
  if (equals(answer)) return ["right", "✓ Right."];
  if (fits(answer) && (slip || others.some(fits))) {
    return ["unread", "Give more digits, or a fraction. Another number in this problem rounds to that too."];
  }
  if (fits(answer) && !isHalfDown) return ["right", "✓ Right."];
  if (slip) return ["wrong", `✗ Not yet. ${slip[1]}`];
  // Too few digits, the last one cut and not rounded, or a sum of rounded numbers.
  let allowed = /\d[.,]\d/.test(typed) ? 0.005 * Math.abs(answer) : 0;
  if (step) allowed = digits >= 2 ? 0.999 * step : 0.5 * step;
  if (gap(answer) <= Math.min(allowed, 0.07 * Math.abs(answer))) {
    return ["unread", "Close. Give more digits, rounded to the nearest, or a fraction."];
  }
  return ["wrong", "✗ Not yet. Try again, or open the solution."];
}

// Whether it is the box's own letter with another subscript or power, such as g₂ for g₁, or σ for σ².
function namesAnother(name, asks) {
  const bare = (text) => text.normalize("NFKC").toLowerCase().replace("sigma", "σ").replace(/[\s^_()]/g, "");
  const [, letter, number] = /^(\p{L})(\d*)$/u.exec(bare(name)) ?? [];
  const own = bare(asks.split(" ").at(-1));
  return /^\p{L}\d+$/u.test(own) && letter === own[0] && (number ? number !== own.slice(1) : asks.endsWith("²"));
}

function wireAnswer(form) {
  const [input, status] = [form.querySelector("input"), form.querySelector("[role=status]")];
  const key = `companion-answer 1 ${form.dataset.name}`;
  const show = ({ typed, checked }) => {
    const [mark, words] = checked ? judge(typed, JSON.parse(form.dataset.key)) : ["", ""];
    if (input.value !== typed) input.value = typed;
    if (status.textContent !== words) [status.className, status.textContent] = [mark, words];
  };
  const keep = (checked) => {
    const state = { typed: input.value, checked };
    show(state);
    kept.set(key, JSON.stringify(state));
  };
  const recall = () => kept.get(key) && show(JSON.parse(kept.get(key)));

  for (const control of form.elements) control.disabled = false;
  input.addEventListener("input", () => keep(false));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    form.requestSubmit(); // inside JupyterLab, Enter does not do this by itself
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keep(true);
  });
  kept.watch(recall);
  recall();
}
