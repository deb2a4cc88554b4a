"""Evaluate each formula as it is printed. Start at `judge.py`."""
