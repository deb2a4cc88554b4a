// Runs Python off the page's thread. It answers each {call, args} with {result} or {error}.

const TYPES = { wasm: "application/wasm", mjs: "text/javascript" };

// Pyodide only logs a failed download of its own, and then waits for ever. So report them all here.
const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
const fail = (cause) => new Promise(() => postMessage({ fatal: cause }));
self.fetch = async (address, options) => {
  const name = String(address).split("/").at(-1);
  const response = await plainFetch(address, options).catch(() => fail(`${name} could not be fetched`));
  if (!response.ok) return fail(`${name} gave status ${response.status}`);
  const [type, needed] = [response.headers.get("content-type"), TYPES[name.split(".").at(-1)]];
  const isUsable = !needed || type?.includes(needed.split("/")[1]);
  return isUsable ? response : fail(`the site’s host sends ${name} as ${type}, and must send it as ${needed}`);
};
WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch((error) => fail(error.message));
const download = async (name) => (await fetch(name)).arrayBuffer();

let pyodide;
const calls = {
  async start(module) {
    const step = (done) => (postMessage({ progress: true }), done);
    let numpy, companion;
    [pyodide, numpy, companion] = await Promise.all([
      // Fetched first, since a failed import does not say why.
      fetch("pyodide/pyodide.mjs").then(() => import("./pyodide/pyodide.mjs")).then(({ loadPyodide }) => loadPyodide()).then(step),
      download("numpy.whl").then(step),
      download("companion.zip"),
    ]);
    pyodide.unpackArchive(numpy, "wheel", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
    pyodide.unpackArchive(companion, "zip");
    calls.module = pyodide.pyimport(module);
  },
  view: (state) => JSON.parse(calls.module.view(JSON.stringify(state))),
  answers: (state) => calls.module.answers(JSON.stringify(state)),
  restart: (prelude, files) => calls.module.restart(prelude, files),
  run: (code, title) => calls.module.run(code, title, (kind, text) => postMessage({ kind, text })),
};

onmessage = async ({ data: { call, args } }) => {
  try {
    postMessage({ result: await calls[call](...args) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
