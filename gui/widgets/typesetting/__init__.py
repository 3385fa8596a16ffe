"""Sets mathematics as a textbook does.

ziamath, the LaTeX library, takes 60 to 300 ms for a line of matrices: too long for a window that follows a run.
"""
