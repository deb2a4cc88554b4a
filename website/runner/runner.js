// Runs a page's cells, with the bar that controls them. Needs common.js and kept.js.
//
// Two rules keep what is shown true. Every run starts with no variables, goes down from the first
// cell, and stops at the first error. And an output is marked whenever the code down to its cell,
// or a file that the reader added, is not what made it.
import { Cell } from "./cell.js";
import { adoptOlderEdits } from "./edits.js";
import { Python } from "./python.js";

const STOPPED = "Stopped";
const MOST_MEGABYTES = 10; // in a file that the reader adds

export class Runner {
  #python;
  #running; // the cell that is sending output
  #files = new Map(); // the reader's, by name. They never leave this tab.
  #filesAdded = 0;

  // sources has {element, id, source} for each cell. prelude returns code to run before them.
  constructor(sources, place, prelude = () => "") {
    this.prelude = prelude;
    const hooks = { onRun: (cell) => this.run(cell), onEdit: (cell) => this.#edited(cell) };
    this.cells = sources.map(({ element, id, source }, i) => new Cell(element, id, source, `Cell ${i + 1}`, hooks));
    this.all = make("button", { textContent: "Run all", hidden: sources.length < 2, onclick: () => this.run() });
    this.stop = make("button", { textContent: "Stop", disabled: true, onclick: () => this.#python.stop(STOPPED) });
    this.status = make("span");
    this.status.setAttribute("role", "status");
    this.bar = place.appendChild(make("div", { className: "runner row" }, this.all, this.stop, this.status));

    this.#histories().forEach((history, i) => (this.cells[i].madeFrom = history)); // the book's own outputs
    const recall = () => {
      for (const cell of this.cells) cell.recall();
      this.mark();
    };
    adoptOlderEdits(this.cells);
    recall();
    kept.watch(recall);
    if (this.cells.some((cell) => cell.isChanged)) this.say("Your changes are here. They have not been run.");
  }

  async addFile(file) {
    if (file.size > MOST_MEGABYTES * 1e6) return this.say(`${file.name} is over the page’s limit of ${MOST_MEGABYTES} MB. Use the notebook for it.`);
    this.#files.set(file.name, new Uint8Array(await file.arrayBuffer()));
    this.#filesAdded++;
    this.mark();
    this.say(`A cell can now open "${file.name}". It stays on your device.`);
  }

  say(text) {
    this.status.textContent = text;
  }

  mark() {
    this.#histories().forEach((history, i) => {
      const { element, madeFrom } = this.cells[i];
      element.classList.toggle("stale", madeFrom !== history && !element.matches(".box"));
    });
  }

  // For each cell, everything that its output depends on.
  #histories() {
    let history = this.prelude() + this.#filesAdded;
    return this.cells.map((cell) => (history += `\0${cell.source}`));
  }

  #edited(cell) {
    this.mark();
    if (cell.isUnsaved) this.say("This browser will not keep your changes, so download them before you leave.");
    else if (this.stop.disabled) this.say("");
  }

  // Fetches Python while the reader types, and runs nothing. Once a run has begun, it reports.
  prepare() {
    const ready = this.#start();
    const python = this.#python;
    ready.catch((error) => python === this.#python && this.stop.disabled && this.#discard(error));
  }

  async #start() {
    this.#python ??= new Python("cell", (news) => news.kind && this.#running?.add(news));
    await Promise.all([this.#python.ready, window.katex ?? loadScript("katex/katex.min.js")]);
  }

  // Runs down to one cell, or with no cell, to the end.
  async run(target) {
    if (!this.stop.disabled) return this.say("Still running. Wait, or press Stop.");
    this.stop.disabled = false;
    try {
      this.say("Loading Python and NumPy. This takes a few seconds.");
      await this.#start();
      this.say(await this.#runTo(target));
    } catch (error) {
      this.#discard(error);
    }
    if (document.activeElement === this.stop) (target?.code ?? this.all).focus({ preventScroll: true });
    this.stop.disabled = true;
    this.#running = undefined;
    this.mark();
  }

  // Ends this Python, and says why. The next run starts another.
  #discard({ message }) {
    this.#python?.stop(message);
    this.#python = undefined;
    const where = this.#running ? ` in ${this.#running.title.toLowerCase()}` : "";
    const why = message === STOPPED ? `Stopped${where}.` : `Python could not ${where ? "go on" : "load"} (${message}).`;
    this.say(`${why} Your code is kept. Press Run to try again.`);
  }

  async #runTo(target) {
    const cells = this.cells.slice(0, target ? this.cells.indexOf(target) + 1 : undefined);
    const [sources, histories] = [cells.map((cell) => cell.source), this.#histories()];
    // An answer box or a figure of the book's sets no variable, so it need not be made again.
    const isNeeded = cells.map(({ element, isChanged, madeFrom }, i) => {
      const isCurrentFigure = element.matches(".shown") && !isChanged && madeFrom === histories[i];
      return !element.matches(".box") && !(isCurrentFigure && target && cells[i] !== target);
    });
    await this.#python.call("restart", this.prelude(), this.#files);
    let lacking = "";
    for (const [i, cell] of cells.entries()) {
      if (!isNeeded[i]) continue;
      this.say(`Running ${cell.title.toLowerCase()}…`);
      (this.#running = cell).begin();
      const outcome = await this.#python.call("run", sources[i], cell.title);
      cell.add({}); // in case it gave no output
      cell.madeFrom = histories[i];
      this.mark();
      if (outcome === "lacking") lacking += ` Some lines of ${cell.title.toLowerCase()} need a package that the browser lacks.`;
      if (outcome !== "failed") continue;
      if (cell !== target) cell.element.scrollIntoView({ block: "center" });
      return `${cell.title} stopped with an error${cell === cells.at(-1) ? "" : ", so the cells after it did not run"}.`;
    }
    return this.#histories()[cells.length - 1] === histories[cells.length - 1] ? `Finished.${lacking}` : "The code changed meanwhile. Run again.";
  }
}
