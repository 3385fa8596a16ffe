"""What the user is editing, and what has happened so far. No widgets."""
