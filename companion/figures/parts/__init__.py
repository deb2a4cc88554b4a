"""What figures are built from. `figure.py` says what a figure is."""
