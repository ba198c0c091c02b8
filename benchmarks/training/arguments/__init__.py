"""Fits the grammar of arguments: `python -m benchmarks.training.arguments --data FOLDER`."""
