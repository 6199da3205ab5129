"""League tables by season, their archives, and the rollover from one season to the next."""
