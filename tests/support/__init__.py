"""What the tests and the benchmarks share: servers, a tour in Firefox, and awkward data."""
