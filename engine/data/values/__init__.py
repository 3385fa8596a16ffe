"""From what people write in cells to numbers, dates and labels."""
