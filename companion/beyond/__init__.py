"""Past the textbook: the best denoiser of any kind, training, sampling and real images."""
