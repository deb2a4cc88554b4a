// Returns a function that shows a frame: one string for each [data-slot] under root.
// Python has already worked out every coordinate and number (see Figure.encode).
function painter(root) {
  const elements = [];
  for (const element of root.querySelectorAll("[data-slot]")) {
    elements[element.dataset.slot] = element;
  }
  let shown = [];
  return (slots) => {
    slots.forEach((value, slot) => {
      if (value === shown[slot]) return;
      const element = elements[slot];
      if (element.localName === "path") {
        element.setAttribute("d", value);
      } else if (element.localName === "text") {
        const [x, y, ...words] = value.split(" ");
        element.setAttribute("x", x);
        element.setAttribute("y", y);
        element.textContent = words.join(" ");
      } else {
        element.textContent = value;
      }
    });
    shown = slots;
  };
}
