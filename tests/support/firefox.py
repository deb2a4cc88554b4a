"""`make firefox`: take the Firefox on this machine through the built site."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from marionette_driver import Wait
from marionette_driver.errors import JavascriptException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from . import servers


@contextmanager
def started(program: str) -> Iterator[Marionette]:
    """A Firefox with a profile of its own, on a port that it chooses."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text('user_pref("marionette.port", 0);', "utf-8")
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as own:
            try:
                port = Path(profile, "MarionetteActivePort")
                Wait(None, 60).until(lambda _: port.exists() and port.stat().st_size)
                yield Marionette("127.0.0.1", int(port.read_text("utf-8")))
            finally:
                own.terminate()


def tour(firefox: Marionette, site: str) -> None:
    def find(selector: str, index: int = 0) -> Any:
        found = Wait(firefox, 30).until(lambda _: firefox.find_elements("css selector", selector))
        return found[index]

    def expect(what: str, selector: str, words: str) -> None:
        text = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join()"
        wait = Wait(firefox, 120, ignored_exceptions=JavascriptException)
        wait.until(
            lambda _: words in firefox.execute_script(text, [selector]), message=f"{what} failed"
        )
        print(f"{what} works")

    firefox.set_window_rect(width=1300, height=900)
    firefox.navigate(f"{site}/chapters/a-gains.html")
    find("[type=range]", 2).send_keys(Keys.END)
    expect("A slider", "dd", "4.84")
    find(".answer input").send_keys("g₁ = 4/(4 + 3²)", Keys.ENTER)
    expect("An answer", ".answer p", "Right")

    find("#edit").click()
    find("textarea", 1).clear()
    find("textarea", 1).send_keys("points = np.array([[3, 0], [-3, 0]])\nsigma2 = 1")
    find("textarea", 5).send_keys(Keys.SHIFT, Keys.ENTER)
    expect("Running a cell", ".cell_output annotation", r"g &= \left(0.9, 0\right)")
    find("[type=range]", 2).send_keys(Keys.END)
    expect("Its redrawn figure", "dd", "8.26")

    find("#contents input").send_keys("saddle", Keys.ENTER)
    find("#results a").click()
    expect("Search", "section mark", "saddle")
    firefox.navigate(
        f"{site}/chapters/playground.html#v=1&points=3,0;-3,0;0,1;0,-1&sigma2=0.5&rank=1"
    )
    expect("The playground", "#answers", "the loss is 19/20")


if __name__ == "__main__":
    names = [os.environ["FIREFOX"]] if "FIREFOX" in os.environ else ["firefox", "firefox-esr"]
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        sys.exit("Firefox is not on PATH. Install it, or set FIREFOX to its program.")
    with servers.site() as address, started(path) as browser:
        version = browser.start_session()["browserVersion"]
        tour(browser, address)
        browser.delete_session()
    print(f"All is well in Firefox {version}.")
