"""From an experiment to its problem, and from a solver to its history."""
