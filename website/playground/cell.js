// The editable cell. It has a Python of its own, so Stop and the reader's code leave the figure be.
import { Python } from "./python.js";

export function wireCell(state) {
  const [code, run, stop, status, output] = ["code", "run", "stop", "running", "output"].map((id) =>
    document.getElementById(id),
  );
  let python;

  run.addEventListener("click", async () => {
    [run.disabled, stop.disabled, output.textContent] = [true, false, ""];
    if (document.activeElement !== code) stop.focus();
    try {
      if (!python) {
        status.textContent = "Starting Python…";
        python = new Python((news) => output.append(news.output ?? ""));
        await python.call("start");
      }
      status.textContent = "Running…";
      status.textContent = await python.call("run", code.value, state);
    } catch (error) {
      python.stop();
      python = undefined;
      status.textContent = `${error.message.split("\n")[0]} Your points and code are kept.`;
    }
    run.disabled = false;
    if (document.activeElement === stop) run.focus();
    stop.disabled = true;
  });
  stop.addEventListener("click", () => python.stop("Stopped."));
  code.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      run.click();
    }
  });
}
