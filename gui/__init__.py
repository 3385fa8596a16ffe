"""The window. No numerics."""
