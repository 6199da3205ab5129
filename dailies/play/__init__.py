"""Playing the house puzzles: boards, attempts and the five modes."""
