"""Draws a whole medal: its rim, its sunken field and its emblem.

The relief is plain vector layers: browsers rasterise SVG's lighting filters coarsely in <img>.
"""

from functools import cache

from django.utils.html import escape

from badges.medals import paths
from badges.medals.emblem_parts import draw_emblem
from badges.medals.emblems import EMBLEMS
from badges.medals.metals import TONES, Tones
from badges.medals.shapes import SHAPES, Shape
from scoring.badges import BY_SLUG


@cache
def draw(slug: str) -> str:
    """A standalone, square SVG document. Raises KeyError for a slug not in the catalogue."""
    badge = BY_SLUG[slug]
    shape, tones = SHAPES[badge.family], TONES[badge.metal]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-64 -63 128 128" width="160" '
        'height="160" fill="none" stroke-linejoin="round" stroke-linecap="round">'
        f"<title>{escape(badge.name)}</title>"
        f'<defs><path id="edge" d="{shape.outline}"/>'
        f'<path id="well" d="{shape.field or shape.outline}"/>{_gradients(tones)}</defs>'
        f'<g transform="translate(0 {shape.drop:g})">'
        f"{_rim(shape, tones)}{_field(shape, tones)}{draw_emblem(EMBLEMS[slug], tones)}</g></svg>"
    )


def _stops(*colours: str) -> str:
    return "".join(
        f'<stop offset="{n / (len(colours) - 1):.2g}" stop-color="{colour}"/>'
        for n, colour in enumerate(colours)
    )


def _gradients(tones: Tones) -> str:
    def lit(name: str, span: int, *colours: str) -> str:
        return (
            f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" x1="{-span * 0.75:g}" '
            f'y1="{-span}" x2="{span * 0.75:g}" y2="{span}">{_stops(*colours)}</linearGradient>'
        )

    glint, light, body, dull, deep = tones.glint, tones.light, tones.body, tones.shade, tones.deep
    return (
        lit("outer", 46, glint, glint, body, dull, deep)
        + lit("rim", 48, body, light, glint, body, dull, body, light, body)
        + lit("inner", 38, tones.ink, deep, dull, light, glint)
        + lit("face", 26, light, glint, light, body, light, body)
        + '<radialGradient id="field" gradientUnits="userSpaceOnUse" cx="-6" cy="-9" r="62">'
        + f"{_stops(dull, dull, deep, deep)}</radialGradient>"
    )


def _rim(shape: Shape, tones: Tones) -> str:
    """The medal's thickness, a bevel up to the flat of the rim, and a bevel down again."""
    return (
        f'<use href="#edge" x=".3" y="1.8" fill="{tones.deep}" stroke="{tones.ink}" '
        'stroke-width="1.6"/>'
        f'<use href="#edge" fill="url(#outer)" stroke="{tones.deep}" stroke-width="1"/>'
        f'<use href="#edge" transform="{shape.inset(2.2)}" fill="url(#rim)"/>'
        f'<use href="#well" transform="{shape.inset(6.5)}" fill="url(#inner)"/>'
    )


def _field(shape: Shape, tones: Tones) -> str:
    """Sunk and darkened so that the emblem reads when small, with rays and a beaded border."""
    floor = f'<use href="#well" transform="{shape.inset(8.5)}"'
    beads = (
        f'<use href="#well" transform="{shape.inset(11.2)}" stroke-width="2.1" '
        'stroke-dasharray="0 5"'
    )
    return (
        f'<clipPath id="floor">{floor}/></clipPath>{floor} fill="url(#field)"/>'
        f'<g clip-path="url(#floor)"><path d="{paths.facets(24, 80, 80)}" fill="{tones.light}" '
        'opacity=".11"/>'
        f'{floor} x="1" y="1.5" stroke="{tones.ink}" stroke-width="4" opacity=".3"/></g>'
        f'{beads} x=".4" y=".6" stroke="{tones.ink}" opacity=".6"/>{beads} stroke="url(#rim)"/>'
    )
