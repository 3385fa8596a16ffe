"""Language, colours and icons."""
