// Holds the reader's settings, and has Python redraw when they change. Needs figure.js and common.js.
import { wireNumber } from "./fields.js";
import { fromLink, toLink } from "./link.js";
import { wirePoints } from "./points.js";
import { Python } from "./python.js";
import { Runner } from "./runner.js";

const SETTLE = 150; // milliseconds of quiet before the address and the worked answers follow

export async function start() {
  const get = (id) => document.getElementById(id);
  const settings = JSON.parse(get("settings").textContent);
  const root = document.querySelector(".playground");
  const [progress, slider] = [root.querySelector("progress"), root.querySelector("[type=range]")];
  const [state, view, paint] = [{}, { window: settings.window }, painter(root)];
  const announce = announcer(root);

  // The cell has a Python of its own, so Stop and the reader's code leave the figure be.
  const cell = { element: get("cell"), id: "playground", source: get("cell").textContent.trim() };
  const runner = new Runner([cell], get("cell-bar"), () => `import numpy as np, companion
from companion import *
from companion import figures
from companion.explore import explore
points, sigma2, rank = np.array(${JSON.stringify(state.points)}, float), ${state.sigma2}, ${state.rank}`);

  progress.hidden = false;
  get("loading").textContent = "Loading Python and NumPy. This takes a few seconds.";
  const python = new Python("companion.figures.playground", () => progress.value++);
  await python.ready.finally(() => (progress.hidden = true));

  const points = wirePoints(state, view, settings, changed, remember);
  const [past, undone] = [[], []]; // states as JSON; the last of the past is the present
  let [busy, stale, timer] = [false, false];

  // In a hurry, Python leaves out the posterior mean's loss, which takes longer than all the rest.
  async function draw(hurry = false) {
    const frame = await python.call("view", { ...state, held: view.dragging && view.window, hurry });
    frame.slots.forEach(paint);
    view.window = frame.window;
    if (!view.dragging) points.placeAll();
  }

  // One request at a time: changes that arrive meanwhile are drawn together, next.
  async function changed() {
    runner.mark();
    clearTimeout(timer);
    const address = location.href; // if this changes meanwhile, a link is about to open
    const settleIfHere = () => location.href === address && settle();
    timer = setTimeout(view.dragging ? () => draw().catch(() => {}) : settleIfHere, SETTLE);
    stale = true;
    if (busy) return;
    busy = true;
    while (stale) {
      stale = false;
      const problem = await draw(view.dragging).then(() => "", (error) => error.message);
      if (get("link-problem").textContent !== problem) get("link-problem").textContent = problem;
    }
    announce();
    busy = false;
  }

  async function settle() {
    history.replaceState(null, "", toLink(state));
    await writeAnswers();
  }

  async function writeAnswers() {
    get("answers").textContent = await python.call("answers", state).catch((error) => error.message);
  }

  function remember() {
    if (past.at(-1) !== JSON.stringify(state)) {
      past.push(JSON.stringify(state));
      undone.length = 0;
    }
    get("undo").setAttribute("aria-disabled", past.length < 2);
    get("redo").setAttribute("aria-disabled", !undone.length);
  }

  function travel(back) {
    remember(); // a number that is still being typed
    if (back ? past.length < 2 : !undone.length) return;
    if (back) undone.push(past.pop());
    else past.push(undone.pop());
    show(JSON.parse(past.at(-1)));
    remember();
    changed();
  }

  function showNoiseOnSlider() {
    const stops = slider.dataset.texts.split(" ").map(Number);
    slider.value = Math.max(0, stops.findLastIndex((stop) => stop <= state.sigma2));
    labelSlider(slider, String(state.sigma2));
  }

  function show(next) {
    Object.assign(state, structuredClone(next));
    get("sigma2").showNumber(state.sigma2);
    showNoiseOnSlider();
    get("rank").value = state.rank;
    points.rebuild();
    runner.mark();
  }

  async function load(next) {
    show(next);
    await draw();
    remember();
    await writeAnswers();
  }

  async function openLink() {
    clearTimeout(timer);
    get("link-problem").textContent = get("point-problem").textContent = "";
    try {
      const linked = fromLink(location.hash, settings.limits);
      if (!linked && state.points) await settle(); // an ordinary anchor: put the link back
      else await load(linked ?? settings.start);
    } catch (error) {
      get("link-problem").textContent = `This link cannot be opened: ${error.message}. Showing the four points instead.`;
      await load(settings.start);
    }
  }

  slider.oninput = () => {
    state.sigma2 = Number(labelSlider(slider));
    get("sigma2").showNumber(state.sigma2);
    changed();
  };
  slider.onchange = remember;
  wireNumber(get("sigma2"), {
    least: 0,
    most: settings.limits.sigma2,
    problem: get("noise-problem"),
    read: () => state.sigma2,
    accept(value) {
      state.sigma2 = value;
      showNoiseOnSlider();
      changed();
    },
    done: remember,
  });
  get("rank").onchange = () => {
    state.rank = Number(get("rank").value);
    changed();
    remember();
  };
  for (const button of root.querySelectorAll("[data-preset]")) {
    button.onclick = () => {
      history.replaceState(null, "", toLink(state)); // for Back to return to
      const points = settings.presets[button.dataset.preset];
      history.pushState(null, "", toLink({ ...state, points, rank: settings.start.rank }));
      openLink();
    };
  }
  get("undo").onclick = () => travel(true);
  get("redo").onclick = () => travel(false);
  root.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("textarea, input:not([type])"); // these have their own Undo
    if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    travel(!event.shiftKey);
    get("undo").focus({ preventScroll: true }); // what had the focus may have been rebuilt
  });
  addEventListener("hashchange", openLink);

  await openLink();
  root.querySelector("fieldset").disabled = false;
  wireSlider(slider);
  get("loading").textContent = "Ready. Start from a preset, or drag a point.";
}
