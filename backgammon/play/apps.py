from django.apps import AppConfig


class BackgammonPlay(AppConfig):
    name = "backgammon.play"
    label = "backgammon_play"  # "play" is the puzzles'
