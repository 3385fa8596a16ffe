"""The best fit that can be found where none can be worked out, and the start and search box that follow from it."""
