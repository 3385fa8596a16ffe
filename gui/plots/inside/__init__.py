"""The Inside plot: one step of the highlighted run, as its solver pictures it."""
