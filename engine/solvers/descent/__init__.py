"""Gradient descent. Read `descent.py` first."""
