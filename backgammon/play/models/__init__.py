from backgammon.play.models.challenges import Answer, Challenge
from backgammon.play.models.contests import COMPUTER, Contest, Heartbeat

__all__ = ["COMPUTER", "Answer", "Challenge", "Contest", "Heartbeat"]
