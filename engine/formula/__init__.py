"""From typed text to a tree, its values and derivatives, and back to text."""
