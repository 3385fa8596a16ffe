"""Everything Fitscope computes. No Qt."""

VERSION = "0.1.0"
