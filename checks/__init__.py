"""What keeps the book true: every stated number against the solver, and notebooks in order."""
