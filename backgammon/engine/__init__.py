"""The rules of backgammon, as frozen values. There is no clock, database or chance here."""
