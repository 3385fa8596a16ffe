"""What only the app for Windows has: an installer, version details, and the checks of both."""
