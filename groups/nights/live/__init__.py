"""Live scoring: a score sheet that several phones fill in during a play."""
