// The reader's code, kept in their browser. docs/formats.md defines the keys. Needs common.js and kept.js.

const keyOf = ({ id, original }) => `${EDITS}${id} ${original}`;

// Returns whether the browser let it be kept.
export const keep = (cell, source) => kept.set(keyOf(cell), source === cell.original ? null : source);

export const recall = (cell) => kept.get(keyOf(cell)) ?? cell.original;

// Gives each edit from an earlier release to the cell that has its code, or else its id.
// One that finds no free cell is shown apart.
export function adoptOlderEdits(cells) {
  for (const key of kept.keys(EDITS).filter((key) => !cells.some((cell) => keyOf(cell) === key))) {
    const source = kept.get(key);
    const [, id, original] = /^(\S*) (.*)$/s.exec(key.slice(EDITS.length));
    const alike = cells.filter((cell) => cell.original === original);
    const cell = alike.length === 1 ? alike[0] : cells.find((cell) => cell.id === id && !cell.element.matches(".box"));
    if (!cell || recall(cell) !== cell.original || !keep(cell, source)) {
      cells[0].element.before(strayEdit(key, source));
      continue;
    }
    kept.set(key, null);
    if (cell.original === original) continue;
    const textContent = "The book’s code in this cell has changed since you edited it. Reset shows the new code.";
    cell.editor.append(make("p", { className: "changed", textContent }));
  }
}

function strayEdit(key, source) {
  const words = make("p", { textContent: "You edited a cell that the book no longer has. Here is your version." });
  const code = make("pre", { textContent: source });
  const button = make("button", { textContent: "Discard it" });
  button.onclick = () => {
    code.hidden = !code.hidden;
    kept.set(key, code.hidden ? null : source);
    button.textContent = code.hidden ? "Undo discard" : "Discard it";
  };
  return make("div", { className: "stray" }, words, code, button);
}
