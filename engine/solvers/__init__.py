"""The solvers, one family to a file."""
