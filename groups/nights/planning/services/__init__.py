"""Everything that writes to plans. Each change takes the group's lock."""
