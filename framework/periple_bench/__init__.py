"""The benchmark, and its adapters for peers. `trial.py` says how to add a case."""
