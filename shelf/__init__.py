"""The shelf of games, and what to play from it on a planned night."""
