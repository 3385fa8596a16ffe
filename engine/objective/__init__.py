"""What is minimised. No other layer evaluates a loss."""
