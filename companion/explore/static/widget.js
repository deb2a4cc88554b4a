// The anywidget view. widgets.py puts paint.js, number.js and answer.js in front of this file.
export default {
  render({ model, el }) {
    el.innerHTML = model.get("html");
    el.querySelectorAll("form").forEach(wireAnswer);
    const paint = painter(el);
    const show = () => paint(model.get("slots"));
    // An ipywidgets slider announces the index of its stop, and has no name.
    const announce = () => {
      const handles = el.closest(".widget-vbox")?.querySelectorAll("[role=slider]") ?? [];
      handles.forEach((handle, i) => {
        const [name, text] = model.get("spoken")[i] ?? [];
        handle.setAttribute("aria-label", name);
        handle.setAttribute("aria-valuetext", text);
      });
    };
    model.on("change:slots", show);
    model.on("change:spoken", announce);
    show();
    new ResizeObserver(announce).observe(el); // fires once el has joined the sliders in the page
  },
};
