"""Controls that know nothing of regression."""
