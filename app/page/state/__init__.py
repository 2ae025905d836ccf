"""An evening at the table: each game's field and settings, the way back, and the log of finished games."""
