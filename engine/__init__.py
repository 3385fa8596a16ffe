"""Everything Fitscope computes. No Qt."""
