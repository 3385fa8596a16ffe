"""The exact solvers: one step, straight to the least squared error."""
