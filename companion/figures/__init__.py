"""The book's figures. Show one with `explore`, `.plot()` or `.save()`.

Each takes rows of points or a `Spectrum`, which is drawn as the corners of its box; by default
the book's example. The `digit_` figures take `Digits` or an array of images instead, and
`noise_floor` takes noisy rows. A figure's slider is `sigma2`, unless it says otherwise.
"""

from ._bells import bells
from ._beyond_linear import beyond_linear
from ._covariance import covariance
from ._digit_images import digit_images
from ._digit_losses import digit_losses
from ._digit_samples import digit_samples
from ._digit_training_size import digit_training_size
from ._gains import gains
from ._gap import gap
from ._limits import limits
from ._mismatch import mismatch
from ._noise_floor import noise_floor
from ._optimal_map import optimal_map
from ._rank_one import rank_one
from ._samples import samples
from ._score_arrows import score_arrows
from ._shrinkage import shrinkage
from ._simulation import simulation
from ._slope import slope
from ._training import training
from ._weights import weights

__all__ = [
    "bells",
    "beyond_linear",
    "covariance",
    "digit_images",
    "digit_losses",
    "digit_samples",
    "digit_training_size",
    "gains",
    "gap",
    "limits",
    "mismatch",
    "noise_floor",
    "optimal_map",
    "rank_one",
    "samples",
    "score_arrows",
    "shrinkage",
    "simulation",
    "slope",
    "training",
    "weights",
]
