"""Backgammon that is played on the site: challenges, games in progress and clocks."""
