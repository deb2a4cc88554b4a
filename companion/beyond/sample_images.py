"""The images that ship with scikit-learn. The browser has none, and replaces both readers."""

import numpy as np

from .._inputs import Array


def load_photograph() -> Array:
    """A part of china.jpg, 192 pixels square, in greys from 0 for black to 255 for white.

    The photograph is by danielbuechele, under CC BY 2.0.

    >>> from companion import load_photograph
    >>> load_photograph().shape
    (192, 192)
    """
    return read_photograph().astype(float)


def read_photograph() -> Array:
    from PIL import Image

    with Image.open(_path("images/china.jpg")) as whole:
        return np.asarray(whole)[20:212, 110:302].mean(axis=2).round()


def read_digits() -> Array:
    labelled = np.loadtxt(_path("data/digits.csv.gz"), delimiter=",")
    return labelled[:, :-1]


def _path(name: str) -> str:
    """Where scikit-learn keeps it. Importing that, for its loaders, would take over a second."""
    from importlib.metadata import distribution  # slow to import in the browser

    return str(distribution("scikit-learn").locate_file(f"sklearn/datasets/{name}"))
