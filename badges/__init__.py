"""The badges that players earn at game nights, and their medals."""
