"""The terms in which a solver shows a step: its working, and its picture."""
