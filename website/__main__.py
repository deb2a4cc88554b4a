"""`python -m website`: `jupyter-book build .`, with any further options."""

import sys

from jupyter_book.cli.main import main

main(["build", ".", *sys.argv[1:]])
