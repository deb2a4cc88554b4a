// Compares a typed answer with the numbers that Python put in the form. Needs number.js.
function judge(typed, { answer, slips }) {
  const { value, step, digits, hint } = readNumber(typed);
  if (hint) return ["unread", hint];
  const within = (target, room) => Math.abs(value - target) <= room + 1e-9 * Math.abs(target);
  // Exact, or correctly rounded to two significant digits or more.
  const matches = (target) => within(target, digits >= 2 ? step / 2 : 0);
  if (matches(answer)) return ["right", "✓ Right."];
  const slip = slips.find(([target]) => matches(target));
  if (slip) return ["wrong", `✗ Not yet. ${slip[1]}`];
  const nearly = digits >= 2 ? 0.999 * step : step / 2; // cut short, or too few digits
  if (value !== 0 && within(answer, nearly)) {
    return ["unread", "Close. Give more digits, rounded to the nearest, or a fraction."];
  }
  return ["wrong", "✗ Not yet. Try again, or open the solution."];
}

function wireAnswer(form) {
  const [input, status] = [form.querySelector("input"), form.querySelector("[role=status]")];
  for (const control of form.elements) control.disabled = false;
  input.addEventListener("input", () => (status.textContent = ""));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    form.requestSubmit(); // inside JupyterLab, Enter does not do this by itself
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    [status.className, status.textContent] = judge(input.value, JSON.parse(form.dataset.key));
  });
}
