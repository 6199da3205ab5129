"""Game nights: games, plays, live scoring and the readers of play files."""
