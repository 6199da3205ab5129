"""The house puzzles' rules. Standard library only: no clock and no database."""
