"""The book's figures, one to a file. Pass one to `companion.explore.explore` to show it.

They compute coordinates with NumPy alone, so the playground can use their parts too.
"""

from .beyond_linear import beyond_linear
from .digit_images import digit_images
from .digit_losses import digit_losses
from .gains import gains
from .gap import gap
from .limits import limits
from .mismatch import mismatch
from .optimal_map import optimal_map
from .rank_one import rank_one
from .score_arrows import score_arrows
from .shrinkage import shrinkage
from .simulation import simulation
from .training import training

__all__ = [
    "beyond_linear",
    "digit_images",
    "digit_losses",
    "gains",
    "gap",
    "limits",
    "mismatch",
    "optimal_map",
    "rank_one",
    "score_arrows",
    "shrinkage",
    "simulation",
    "training",
]
