"""From a table and the user's choices to a problem that solvers can work on."""
