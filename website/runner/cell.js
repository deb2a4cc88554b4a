// One editable cell and its output. Needs common.js, kept.js, page.js, figure.js, answer.js and KaTeX.
import { keep, recall } from "./edits.js";

export class Cell {
  // All the code that its output came from, as the runner sums it up. Nothing, if it was cut short.
  madeFrom;
  #isFresh = false;

  // element is a .cell of the page. onRun runs it, and onEdit hears whether an edit was kept.
  constructor(element, id, original, title, { onRun, onEdit }) {
    Object.assign(this, { element, id, original, title, onEdit });
    // A plain textarea: it works with a phone's keyboard and a screen reader, and Tab leaves it.
    this.code = make("textarea", { value: original, rows: 1, spellcheck: false, translate: false });
    for (const [name, value] of [["aria-label", title], ["autocapitalize", "off"], ["autocorrect", "off"]]) {
      this.code.setAttribute(name, value);
    }
    const run = make("button", { textContent: "Run", onclick: () => onRun(this) });
    this.reset = make("button", { onclick: () => this.#resetOrUndo() });
    this.changed = make("span", { className: "changed", textContent: "Changed" });
    const row = make("div", { className: "row" }, make("span", { textContent: title }), run, this.reset, this.changed);
    this.editor = make("div", { className: "editor" }, make("div", { className: "code" }, this.code), row);
    element.querySelector(".cell_input")?.remove();
    element.prepend(this.editor);
    this.output = element.querySelector(".cell_output") ?? element.appendChild(make("div", { className: "cell_output" }));

    this.code.oninput = () => this.#change(this.source);
    this.code.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (event.shiftKey || event.ctrlKey || event.metaKey) return onRun(this);
      const line = this.source.slice(0, this.code.selectionStart).split("\n").at(-1);
      const opensBlock = /^[^#]*:\s*(#.*)?$/.test(line);
      // execCommand is the one way to edit a textarea that its own Undo can take back.
      document.execCommand("insertText", false, `\n${/^ */.exec(line)[0]}${opensBlock ? "    " : ""}`);
    };
    this.#show(original);
  }

  get source() {
    return this.code.value;
  }

  get isChanged() {
    return this.source !== this.original;
  }

  // Takes up what is kept, which another tab may have written. Code that could not be kept stays.
  recall() {
    if (!this.isUnsaved) this.#show(recall(this));
  }

  #change(source) {
    this.#show(source);
    this.isUnsaved = !keep(this, source);
    this.onEdit(this);
  }

  #resetOrUndo() {
    if (!this.isChanged) return this.#change(this.#beforeReset);
    this.discarded = this.source;
    kept.set(RESETS + this.id, this.source);
    this.#change(this.original);
  }

  get #beforeReset() {
    return kept.get(RESETS + this.id) ?? this.discarded;
  }

  #show(source) {
    if (source !== this.source) this.code.value = source;
    this.code.parentElement.dataset.source = source; // the style sheet fits the box to this
    this.changed.hidden = !this.isChanged;
    this.reset.hidden = !this.isChanged && this.#beforeReset === undefined;
    this.reset.textContent = this.isChanged ? "Reset" : "Undo reset";
  }

  // The old output stays until the new one starts, so that the page does not jump.
  begin() {
    this.#isFresh = true;
    this.madeFrom = undefined;
  }

  add({ kind, text }) {
    if (this.#isFresh) this.output.replaceChildren();
    this.#isFresh = false;
    this.element.classList.remove("stale");
    const last = this.output.lastElementChild;
    if (kind === "frames") {
      last.append(make("script", { type: "application/json", textContent: text }));
      setUpFigure(last, true);
    } else if (kind === "html") {
      this.output.insertAdjacentHTML("beforeend", text); // the package's own, and never the reader's
      this.output.querySelectorAll("form.answer:last-child").forEach(wireAnswer);
    } else if (kind === "latex") {
      const [latex, plain] = JSON.parse(text);
      const box = this.output.appendChild(make("div", { className: "math", translate: false, tabIndex: 0 }));
      box.dataset.text = plain;
      katex.render(latex, box, { displayMode: true, throwOnError: false });
    } else if (kind === "file") {
      const [name, base64] = JSON.parse(text);
      const onclick = () => saveFile(name, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
      this.output.append(make("p", { className: "file" }, make("button", { textContent: `Download ${name}`, onclick })));
    } else if (kind === "text" && last?.className === "text") {
      last.append(text);
    } else if (kind) {
      this.output.append(make(kind === "note" ? "p" : "pre", { className: kind, textContent: text }));
    }
  }
}
