"""Controls and read-outs."""
