// A text field for one number. Needs number.js. Bad text gets a message and changes nothing.
export function wireNumber(input, { least, most, problem, accept }) {
  input.addEventListener("input", () => {
    const { value, hint } = readNumber(input.value);
    const fault = hint ?? (value >= least && value <= most ? "" : `Type a number from ${least} to ${most}.`);
    input.ariaInvalid = Boolean(fault);
    problem.textContent = fault && `${fault} The last good value is still in use.`;
    if (!fault) accept(value);
  });
}

export function showNumber(input, value) {
  input.value = value;
  input.ariaInvalid = false;
}
