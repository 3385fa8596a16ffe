"""Opening and saving, and the windows that ask something."""
