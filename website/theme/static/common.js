// What the other scripts share: where the page is, making elements, and loading and saving files.
const ROOT = new URL(document.documentElement.dataset.content_root, location.href);
const PAGE = document.documentElement.dataset.page;
const ASSETS = new URL(".", document.currentScript.src); // its name changes with each release
const EDITS = `companion-edit 1 ${ROOT.pathname}${PAGE} `;
const RESETS = `companion-reset 1 ${ROOT.pathname}${PAGE} `;

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A script is the one thing that a page opened from a file may load.
function loadScript(path) {
  return new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`${path.split("/").at(-1)} could not be fetched`));
    document.head.append(make("script", { src: new URL(path, ASSETS), onload, onerror }));
  });
}

function saveFile(download, text) {
  make("a", { download, href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })) }).click();
}

async function notebookText() {
  if (!window.NOTEBOOK) await loadScript(`notebooks/${PAGE}.js`);
  return NOTEBOOK;
}

// Returns a module of the runtime. If it cannot, it says why in `status` and never returns.
function importOrExplain(name, status) {
  if (location.protocol === "file:") {
    status.scrollIntoView({ block: "nearest" });
    status.textContent = "Browsers do not run Python from a file. Run “make serve” in the book’s folder, and open the address that it prints.";
    return new Promise(() => {});
  }
  return import(new URL(`runtime/${name}`, ASSETS)).catch((error) => offerRetry(status, error));
}

// A browser remembers that a module failed, so only a reload tries again. That loses nothing.
function offerRetry(status, { message }) {
  const again = make("button", { textContent: "Try again", onclick: () => location.reload() });
  status.replaceChildren(`Python could not load (${message}). `, again);
  status.scrollIntoView({ block: "nearest" });
  return new Promise(() => {});
}
