"""Plots, drawn from the state alone."""
