"""The heuristics, which scikit-opt runs."""
