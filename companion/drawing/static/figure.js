// Shows the frames that Python worked out. svg.py says what a slot is.

// Returns a function that puts a string in a slot under root.
function painter(root) {
  const [elements, shown] = [[], []];
  for (const element of root.querySelectorAll("[data-slot]")) elements[element.dataset.slot] = element;
  return (text, slot) => {
    if (shown[slot] === text) return;
    shown[slot] = text;
    const element = elements[slot];
    const attribute = { path: "d", image: "href" }[element.localName];
    if (attribute) element.setAttribute(attribute, text);
    else element.innerHTML = text;
  };
}

// Returns a function to call at each step. Once the steps pause, a screen reader hears the readouts.
function announcer(root) {
  let timer;
  const announce = () => {
    const readouts = [...root.querySelectorAll(".readouts div")];
    const words = readouts.map(({ children: [name, value] }) => `${name.textContent}: ${value.textContent}`);
    root.querySelector(".spoken").textContent = words.join(". ");
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(announce, 500);
  };
}

// Returns a function from the sliders' stops to the drawing, given page.py's table of frames.
function projector(root, table) {
  const { counts, slots, strings } = JSON.parse(table);
  const paint = painter(root);
  return (stops) => {
    const frame = counts.reduce((before, count, i) => before * count + Math.min(stops[i], count - 1), 0);
    for (const slot in slots) paint(strings[slots[slot][frame]], slot);
  };
}

// Shows and announces the value at a native slider's stop, and returns it.
function labelSlider(input, text = input.dataset.texts.split(" ")[input.value]) {
  input.setAttribute("aria-valuetext", text);
  input.parentElement.querySelector(".value").textContent = text;
  return text;
}

function moveSlider(input, stop) {
  input.value = stop;
  for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind, { bubbles: true }));
}

// Enables a native slider. A finger cannot hit one stop in eighty, so its marks are buttons too.
function wireSlider(input) {
  input.disabled = false;
  input.nextElementSibling.onclick = ({ target }) => target.dataset.stop && moveSlider(input, target.dataset.stop);
}

function wireFigure(figure) {
  const inputs = [...figure.querySelectorAll("[type=range]")];
  const show = projector(figure, figure.querySelector("script").textContent);
  const announce = announcer(figure);
  inputs.forEach(wireSlider);
  figure.addEventListener("input", ({ target }) => {
    labelSlider(target);
    show(inputs.map((input) => input.valueAsNumber));
    announce();
  });
}
