"""Planned game nights: when and where, who is coming, and the calendar feeds."""
