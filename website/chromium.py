"""Find a Chromium for the PDF, the browser tests and the benchmarks, or install one.

Only `python -m website.chromium`, the first step of `make test`, installs a system package.
"""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
#: Each new window would spend a second on an address bar that nobody sees, and on a spare process.
UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,SpareRendererForSitePerProcess"


def find() -> str | None:
    if setting := os.environ.get("CHROMIUM"):
        return shutil.which(setting) or sys.exit(f"CHROMIUM is {setting!r}, which is no program.")
    # Ubuntu's package of that name is a stub, which only asks for a snap.
    found = filter(None, map(shutil.which, NAMES))
    works = (
        p for p in found if not subprocess.run([p, "--version"], capture_output=True).returncode
    )
    return next(works, None)


def download(*options: str) -> None:
    """Playwright's own build, into the user's cache."""
    if subprocess.run(
        [sys.executable, "-m", "playwright", "install", *options, "chromium"]
    ).returncode:
        sys.exit("No browser could be fetched. Install Chrome or Chromium, or set CHROMIUM to one.")


def install_for_tests() -> None:
    if find():
        return
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        print(
            "The tests need a browser, so Playwright's Chromium is fetched for this user.",
            flush=True,
        )
        download()
    elif platform.freedesktop_os_release()["ID"] == "debian":
        print("The tests need a browser, so the system package chromium is installed.", flush=True)
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qqy", "chromium"], check=True)
    else:
        print("The tests need a browser, so Chromium's system libraries are installed.", flush=True)
        download("--with-deps")


@contextmanager
def launch() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        if not (path := find()) and not Path(playwright.chromium.executable_path).exists():
            print("No Chromium was found, so Playwright's is fetched for this user.", flush=True)
            download()
        yield playwright.chromium.launch(
            executable_path=path,
            args=[f"--disable-features={UNUSED}"],
            # Readers have the back/forward cache, which Playwright would turn off.
            ignore_default_args=["--disable-back-forward-cache"],
        )


if __name__ == "__main__":
    install_for_tests()
