"""Everything Fitscope computes. No Qt."""

VERSION = "0.2.0"
