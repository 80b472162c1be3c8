"""Whole-process timings. `python -m benchmarks.speed --help` says how to run them."""
