"""A photograph to denoise: china.jpg, by danielbuechele, under CC BY 2.0."""

from .._inputs import Array


def load_photograph() -> Array:
    """A part of it, 192 pixels square, in greys from 0 for black to 255 for white.

    >>> from companion import load_photograph
    >>> load_photograph().shape
    (192, 192)
    """
    return read_photograph().astype(float)


def read_photograph() -> Array:
    """From scikit-learn's copy. The browser has none, and replaces this function."""
    from sklearn import datasets  # slow to import

    return datasets.load_sample_image("china.jpg")[20:212, 110:302].mean(axis=2).round()
