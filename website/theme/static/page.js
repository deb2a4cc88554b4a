// Brings a built page's sliders and answer boxes to life. Needs paint.js and answer.js.

// Shows and announces the value at a slider's stop, and returns it.
function labelSlider(input, text = input.dataset.texts.split(" ")[input.value]) {
  input.setAttribute("aria-valuetext", text);
  input.parentElement.querySelector(".value").textContent = text;
  return text;
}

for (const figure of document.querySelectorAll("[data-baked]")) {
  const { strings, frames } = JSON.parse(figure.querySelector("script").textContent);
  const inputs = [...figure.querySelectorAll("input")];
  const paint = painter(figure);
  for (const input of inputs) input.disabled = false;
  figure.addEventListener("input", ({ target }) => {
    labelSlider(target);
    // The frames are listed with the last slider changing fastest.
    const frame = inputs.reduce((n, input) => n * (Number(input.max) + 1) + input.valueAsNumber, 0);
    paint(frames[frame].map((index) => strings[index]));
  });
}

document.querySelectorAll("form.answer").forEach(wireAnswer);

// A box that scrolls sideways must be reachable by keyboard; the others should not be tab stops.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
document.fonts.ready.then(() => {
  for (const box of document.querySelectorAll("div.math, table")) scrollers.observe(box);
});
