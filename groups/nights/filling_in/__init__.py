"""What an import fills in on plays and games, never overwriting, and taking it out again."""
