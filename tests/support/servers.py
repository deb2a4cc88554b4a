"""Servers on loopback for the browser tests and the benchmarks: the built site, and JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from playwright.sync_api import Page

from checks.book import SITE
from checks.kernel import use_own_kernel
from website.serve import Handler

SUB_PATH = "/some/path"  # as on GitHub Pages, where a site is not at the root
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
KERNEL_IS_IDLE = f"{KERNEL}?.status === 'idle'"


class _UnderSubPath(Handler):
    def translate_path(self, path: str) -> str:
        inside = path.startswith(f"{SUB_PATH}/")
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/nowhere")

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def site(folder: Path = SITE) -> Iterator[str]:
    """The address of the built site."""
    if not (folder / "index.html").exists():
        raise FileNotFoundError("the site is not built; run `make book` first")
    handler = partial(_UnderSubPath, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@contextmanager
def jupyterlab(notebook: Path, app: str = "jupyterlab", without: str = "") -> Iterator[str]:
    """The address of a notebook in JupyterLab, or in "notebook", with none of the user's settings.

    `without` names an extension to leave out.
    """
    use_own_kernel()
    with TemporaryDirectory() as home:
        token = secrets.token_hex()
        settings = {f"JUPYTER_{kind}_DIR": home for kind in ("CONFIG", "DATA", "RUNTIME")}
        if without:
            Path(home, "labconfig").mkdir()
            disabled = json.dumps({"disabledExtensions": {without: True}})
            Path(home, "labconfig", "page_config.json").write_text(disabled)
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={20_000 + secrets.randbelow(10_000)}",
            f"--ServerApp.root_dir={notebook.parent}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        command = [sys.executable, "-m", app, *options]
        settings["JUPYTER_TOKEN"], log = token, Path(home, "log")
        with (
            log.open("w") as output,
            subprocess.Popen(command, env=os.environ | settings, stderr=output) as lab,
        ):
            try:
                while not (
                    found := [p for p in Path(home).glob("jpserver-*.json") if p.stat().st_size]
                ):
                    if lab.poll() is not None:
                        raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8')}")
                    time.sleep(0.1)
                address = json.loads(found[0].read_text("utf-8"))["url"]
                view = "notebooks" if app == "notebook" else "lab/tree"
                yield f"{address}{view}/{notebook.name}?token={token}"
            finally:
                lab.terminate()


def run_all_cells(page: Page) -> None:
    """Run the notebook that is open in JupyterLab, once its kernel is ready."""
    page.wait_for_function(KERNEL_IS_IDLE, timeout=90_000)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
