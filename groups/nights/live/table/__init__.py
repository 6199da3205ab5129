"""Latecomers and leavers: changing who is at the table while a sheet is open."""
