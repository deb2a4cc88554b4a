"""`python -m website.serve`: the built site, on this machine only."""

import os
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from checks.book import SITE


class Handler(SimpleHTTPRequestHandler):
    # Windows takes these types from its registry, and a wrong one stops Python in the page.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }


if __name__ == "__main__":
    port = os.environ.get("PORT", "8000")
    try:
        server = ThreadingHTTPServer(
            ("127.0.0.1", int(port)), partial(Handler, directory=str(SITE))
        )
    except (OSError, ValueError, OverflowError) as error:
        raise SystemExit(f"Cannot serve on port {port} ({error}). Set PORT to another.") from None
    print(f"Open http://127.0.0.1:{server.server_port}/ and press Ctrl+C here to stop.", flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()
