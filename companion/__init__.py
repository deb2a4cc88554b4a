"""The mathematics of *How much noise, how much shrinkage*. It needs NumPy and nothing else.

Start reading at `solver.py`. The figures are in `companion.figures`, and their sliders in
`companion.explore`.
"""

from .beyond.autoencoder import Training, train
from .beyond.digits import Digits, load_digits
from .beyond.files import Measurements, read_csv, write_csv
from .beyond.noise_floor import NoiseFloor, estimate_noise
from .beyond.posterior import noisy_log_density, noisy_score, posterior_mean
from .beyond.posterior_error import Estimate, corner_loss, posterior_loss
from .beyond.sample_images import load_photograph
from .beyond.sampler import sample
from .display import compare, equations, show, table
from .example import EXAMPLE, POINTS
from .loss import Loss, held_out_loss, loss_of
from .problems.worked import worked_answers
from .score import gaussian_score, numerical_score, tweedie
from .simulation import corrupt, simulate
from .solver import Denoiser, best_along, loss_curve, solve
from .spectrum import Spectrum

__all__ = [
    "EXAMPLE",
    "POINTS",
    "Denoiser",
    "Digits",
    "Estimate",
    "Loss",
    "Measurements",
    "NoiseFloor",
    "Spectrum",
    "Training",
    "best_along",
    "compare",
    "corner_loss",
    "corrupt",
    "equations",
    "estimate_noise",
    "gaussian_score",
    "held_out_loss",
    "load_digits",
    "load_photograph",
    "loss_curve",
    "loss_of",
    "noisy_log_density",
    "noisy_score",
    "numerical_score",
    "posterior_loss",
    "posterior_mean",
    "read_csv",
    "sample",
    "show",
    "simulate",
    "solve",
    "table",
    "train",
    "tweedie",
    "worked_answers",
    "write_csv",
]
