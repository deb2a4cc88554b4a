// What every page does: figures, answer boxes, the contents, copying, and opening the editor.
// Needs common.js, kept.js, figure.js, answer.js and share.js.

function setUpFigure(figure, isReaders = false) {
  wireFigure(figure);
  addSharing(figure, isReaders);
}

function wireEditButton(button) {
  const status = document.getElementById("edit-status");
  let opening;
  const open = () => (opening ??= load());
  const load = async () => {
    button.disabled = true;
    const chapter = await importOrExplain("chapter.js", status);
    const runner = await chapter.edit().catch((error) => offerRetry(status, error));
    button.hidden = true;
    return runner;
  };
  const begin = async (cell) => {
    const runner = await open();
    if (cell) cell.querySelector("textarea").focus();
    else runner.all.focus({ preventScroll: true });
    runner.say("Edit any cell, then press Run or Shift+Enter.");
    runner.prepare();
  };
  button.hidden = false;
  button.onclick = () => begin();
  for (const code of document.querySelectorAll(".cell:not(.plumbing) .cell_input")) {
    code.append(make("button", { textContent: "Edit this", onclick: () => begin(code.parentElement) }));
  }
  const data = document.querySelector(".cell.data");
  const ownData = make("button", { textContent: "Use your own data", onclick: () => begin(data) });
  if (data) document.querySelector(".sharing span")?.after(ownData);

  const openIfEdited = () => kept.keys(EDITS).length && open();
  kept.watch(openIfEdited);
  openIfEdited();
}

function wireContents() {
  const [menu, contents, shade] = ["menu", "contents", "shade"].map((id) => document.getElementById(id));
  const show = (open) => {
    document.body.classList.toggle("contents-open", open);
    menu.setAttribute("aria-expanded", open);
    (open ? contents.querySelector("a") : menu).focus();
  };
  const isOpen = () => document.body.classList.contains("contents-open");
  menu.onclick = (event) => (event.preventDefault(), show(!isOpen()));
  menu.onkeydown = (event) => event.key === " " && menu.onclick(event); // it is a link, for want of scripts
  shade.onclick = () => show(false);
  addEventListener("keydown", ({ key }) => key === "Escape" && isOpen() && show(false));
  addEventListener("pagehide", () => isOpen() && show(false));
}

// KaTeX writes each formula twice, for the eye and for a screen reader. Copy its plain text instead.
addEventListener("copy", (event) => {
  const selection = getSelection();
  if (selection.isCollapsed || document.activeElement.matches("input, textarea")) return;
  const range = selection.getRangeAt(0);
  const inside = range.commonAncestorContainer;
  const whole = (inside.closest ? inside : inside.parentElement).closest(".math[data-text]");
  const copied = make("div", {}, whole?.cloneNode(true) ?? range.cloneContents());
  if (!copied.querySelector(".math[data-text]")) return;
  for (const formula of copied.querySelectorAll(".math[data-text]")) formula.replaceWith(formula.dataset.text);
  for (const unseen of copied.querySelectorAll(".figure, .plumbing .cell_input, .headerlink")) unseen.remove();
  event.clipboardData.setData("text/plain", copied.textContent);
  event.preventDefault();
});

// A browser has one Undo for the whole page. Let it change only the field that has the focus.
addEventListener("beforeinput", (event) => {
  if (event.inputType.startsWith("history") && event.target !== document.activeElement) event.preventDefault();
});

// A box that scrolls sideways must be reachable by keyboard; the others should not be tab stops.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
document.fonts.ready.then(() => {
  for (const box of document.querySelectorAll("div.math, table, pre")) scrollers.observe(box);
});

document.querySelectorAll("[data-figure]").forEach((figure) => setUpFigure(figure));
document.querySelectorAll("form.answer").forEach(wireAnswer);
document.querySelectorAll("#edit").forEach(wireEditButton);
// From a file, a browser ignores a link's "download", and shows the notebook as raw text.
document.querySelector("a[download][href*='.ipynb']")?.addEventListener("click", async (event) => {
  if (location.protocol !== "file:") return;
  event.preventDefault();
  saveFile(`${PAGE}.ipynb`, await notebookText());
});
wireContents();
openFigureLink();
addEventListener("hashchange", openFigureLink);
if (new URLSearchParams(location.search).has("mark")) loadScript("mark.js");
