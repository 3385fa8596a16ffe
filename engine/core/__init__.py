"""What every layer uses: notes, settings, progress and saving."""
