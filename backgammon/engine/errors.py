class Illegal(Exception):
    """Something that the rules do not allow, with the reason in words for the player."""
