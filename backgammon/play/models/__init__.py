from backgammon.play.models.contests import COMPUTER, Contest, Heartbeat

__all__ = ["COMPUTER", "Contest", "Heartbeat"]
