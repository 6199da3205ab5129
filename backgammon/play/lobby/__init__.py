"""The way into a game: starting against the computer, challenges and rematches."""
