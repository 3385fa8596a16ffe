"""What can be said of a fit: results, statistics, predictions and its equation."""
