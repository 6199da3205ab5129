"""The year in review, for a group and for each player. It is worked out on each request."""
