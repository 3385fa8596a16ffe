"""From a file's bytes to its table: the encoding, the separator, the names and the rows."""
