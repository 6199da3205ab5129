"""The moves of finished games: stepping through them, judging them and downloading them."""
