"""Draws each badge's medal in SVG, from its family's shape, its metal and its emblem."""

from badges.medals.drawing import draw

__all__ = ["draw"]
