// Editing the points: handles over the first panel, and a list of fields.
import { showNumber, wireNumber } from "./fields.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const clamp = (value, most) => Math.max(-most, Math.min(most, value));

// state.points is edited in place, and changed() is called after each edit. view holds the
// window that Python last drew, and whether a drag is under way.
export function wirePoints(state, view, { limits, plot }, changed) {
  const [stage, list, template, add, problem] = ["stage", "points", "point", "add", "point-problem"].map(
    (id) => document.getElementById(id),
  );

  const panel = stage.parentElement.querySelector("svg");
  new ResizeObserver(() => {
    const [box, outer] = [panel, stage.parentElement].map((element) => element.getBoundingClientRect());
    const [left, top, side] = plot.map((share) => share * box.width);
    const below = box.top - outer.top - stage.parentElement.clientTop;
    stage.style.cssText = `left:${box.left - outer.left + left}px;top:${below + top}px;width:${side}px;height:${side}px`;
  }).observe(stage.parentElement);

  const keyStep = () => 10 ** Math.floor(Math.log10(view.window.reach / 2) - 1);
  const snap = (value, step) => clamp(Number((Math.round(value / step) * step).toPrecision(12)), limits.coordinate);

  function underPointer({ clientX, clientY }) {
    const { left, top, width } = stage.getBoundingClientRect();
    const shares = [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / width];
    const { centre, reach } = view.window;
    return shares.map((share, axis) => snap(centre[axis] + reach * clamp(share, 0.97), keyStep() / 10));
  }

  function place(i) {
    const { centre, reach } = view.window;
    const [x, y] = state.points[i].map((value, axis) => (50 * (value - centre[axis])) / reach);
    stage.children[i].style.cssText = `left:${50 + clamp(x, 50)}%;top:${50 - clamp(y, 50)}%`;
    stage.children[i].ariaLabel = `Point ${i + 1}, at ${state.points[i].join(", ")}`;
  }

  function move(i, point) {
    state.points[i] = point;
    list.children[i].querySelectorAll("input").forEach((input, axis) => showNumber(input, point[axis]));
    place(i);
    changed();
  }

  function append(point) {
    if (state.points.length === limits.points) {
      problem.textContent = `The playground takes up to ${limits.points} points.`;
      return;
    }
    state.points.push(point);
    rebuild();
    changed();
  }

  function remove(i, neighbours) {
    if (state.points.length === 1) {
      problem.textContent = "At least one point must stay.";
      return;
    }
    state.points.splice(i, 1);
    rebuild();
    neighbours.querySelectorAll("button")[Math.max(0, i - 1)].focus();
    changed();
  }

  function handle(_, i) {
    const button = document.createElement("button");
    button.title = `Point ${i + 1}`;
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      view.dragging = true;
    };
    button.onpointermove = (event) => button.hasPointerCapture(event.pointerId) && move(i, underPointer(event));
    button.onlostpointercapture = () => {
      view.dragging = false;
      changed();
    };
    button.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (arrow) move(i, state.points[i].map((x, axis) => snap(x + arrow[axis] * keyStep(), 1e-6)));
      else if (event.key === "Delete" || event.key === "Backspace") remove(i, stage);
      else return;
      event.preventDefault();
    };
    return button;
  }

  function row(point, i) {
    const item = template.content.firstElementChild.cloneNode(true);
    item.querySelectorAll("input").forEach((input, axis) => {
      input.ariaLabel = `Point ${i + 1}, ${"xy"[axis]}`;
      showNumber(input, point[axis]);
      const accept = (value) => {
        state.points[i][axis] = value;
        place(i);
        changed();
      };
      wireNumber(input, { least: -limits.coordinate, most: limits.coordinate, problem, accept });
    });
    item.querySelector("button").ariaLabel = `Remove point ${i + 1}`;
    item.querySelector("button").onclick = () => remove(i, list);
    return item;
  }

  const placeAll = () => state.points.forEach((_, i) => place(i));

  function rebuild() {
    problem.textContent = "";
    view.dragging = false; // the handle that was held is about to go
    stage.replaceChildren(...state.points.map(handle));
    list.replaceChildren(...state.points.map(row));
    placeAll();
  }

  stage.addEventListener("click", (event) => event.target === stage && append(underPointer(event)));
  add.addEventListener("click", () => append(view.window.centre.map((x) => snap(x, keyStep()))));
  return { rebuild, placeAll };
}
