"""`make bench`: each speed goal as a ratio to its peer, taken side by side in one run."""
