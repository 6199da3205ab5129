"""Medals, struck in SVG from a family's shape, a step's metal and a badge's emblem."""

from badges.medals.press import draw

__all__ = ["draw"]
