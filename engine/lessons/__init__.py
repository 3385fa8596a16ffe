"""Lessons: an experiment with its notes, the file that holds one, and those that ship with the app."""
