"""From a file, a sample or the generator to a typed table."""
