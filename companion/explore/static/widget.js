// The anywidget views. _widgets.py puts figure.js, kept.js, number.js and answer.js in front of this file.

const UNANSWERED = "The kernel has not answered. If it is not busy, run this cell again.";

// A figure or an answer box. A figure has all its frames, so a step needs no kernel.
function drawing(model, el) {
  let project;
  const announce = announcer(el);
  const traits = Array.from({ length: model.get("sliders") }, (_, i) => `stop${i}`);
  const show = () => project?.(traits.map((trait) => model.get(trait)));
  const draw = () => {
    const [html, table] = model.get("content");
    el.innerHTML = html;
    el.querySelectorAll("form").forEach(wireAnswer);
    project = table ? projector(el, table) : undefined;
    show();
  };
  model.on("change:content", draw);
  for (const trait of traits) model.on(`change:${trait}`, () => (show(), announce()));
  draw();
}

// The box beside a slider. It only ever shows the value in use; a typed one goes to the kernel.
function valueBox(model, el) {
  el.innerHTML = '<form class="companion typed"><input autocomplete="off" maxlength="60"><span role="status"></span></form>';
  const [form, input, status] = el.querySelectorAll("*");
  const label = model.get("label");
  let patience;
  const show = () => {
    input.value = model.get("texts")[model.get("stop")];
    // An ipywidgets slider has no name, and announces the index of its stop.
    const row = el.closest(".widget-hbox");
    const handle = row?.querySelector("[role=slider]");
    if (!handle) return;
    handle.setAttribute("aria-label", label);
    handle.setAttribute("aria-valuetext", input.value);
    // It also leaves the focus, and its keys, to the notebook, where Left folds the chapter up.
    handle.setAttribute("data-lm-suppress-shortcuts", "true");
    handle.closest(".widget-slider").onclick = () => handle.focus();
  };
  const submit = (event) => {
    event.preventDefault();
    const typed = input.value;
    show();
    if (typed === input.value) return;
    const { value, hint } = readNumber(typed.replace("°", ""));
    status.textContent = hint ?? `Asking the kernel for ${value}…`;
    if (hint) return;
    clearTimeout(patience);
    patience = setTimeout(() => (status.textContent = UNANSWERED), 3000);
    model.send({ value });
  };
  input.setAttribute("aria-label", `${label}, typed`);
  input.addEventListener("keydown", (event) => event.key === "Enter" && submit(event));
  input.addEventListener("blur", submit);
  form.addEventListener("submit", submit);
  model.on("msg:custom", ({ problem }) => {
    clearTimeout(patience);
    status.textContent = problem;
  });
  model.on("change:texts", show);
  model.on("change:stop", show);
  show();
  new ResizeObserver(show).observe(input); // fires once el has joined its slider in the page
}

export default {
  render: ({ model, el }) => (model.get("label") ? valueBox : drawing)(model, el),
};
