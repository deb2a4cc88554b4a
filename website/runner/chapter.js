// Turns a chapter's page into an editable notebook. Needs common.js.
import { Runner } from "./runner.js";

// Returns the runner. It has loaded no Python yet.
export async function edit() {
  const notebook = JSON.parse(await notebookText());
  const stored = notebook.cells.filter((cell) => cell.cell_type === "code");
  const elements = document.querySelectorAll("article .cell");
  const sources = stored.map(({ id, source }, i) => ({ element: elements[i], id, source: source.join("") }));
  const runner = new Runner(sources, document.querySelector("main"));
  document.documentElement.classList.add("editing");

  // The bar stays at the foot of the screen, but Tab reaches it straight after the cell in hand.
  for (const { editor } of runner.cells) editor.addEventListener("focusin", () => editor.nextSibling === runner.bar || editor.after(runner.bar));

  const download = () => {
    const cells = notebook.cells.map((cell) => {
      const edited = runner.cells[stored.indexOf(cell)];
      // The stored outputs are the book's, and might contradict the reader's code.
      return edited ? { ...cell, source: edited.source, outputs: [], execution_count: null } : cell;
    });
    saveFile(`${PAGE}.ipynb`, JSON.stringify({ ...notebook, cells }, null, 1));
  };
  const chooser = make("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    if (chooser.files.length) await runner.addFile(chooser.files[0]);
    chooser.value = ""; // so that the same file can be added again, once it is mended
  };
  const addFile = make("button", { textContent: "Add a file", onclick: () => chooser.click() });
  runner.stop.after(addFile, chooser, make("button", { textContent: "Download with my changes", onclick: download }));
  return runner;
}
