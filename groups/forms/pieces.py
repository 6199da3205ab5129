"""Choosing a piece, and showing one in a form's choices."""

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString

from groups.models import Player
from groups.pieces import Colour, Piece
from groups.ui.forms import Form


class PieceForm(Form):
    colour = forms.TypedChoiceField(choices=Colour.choices, coerce=int, widget=forms.RadioSelect)
    piece = forms.ChoiceField(choices=Piece.choices, widget=forms.RadioSelect)


def with_piece(player: Player) -> SafeString:
    """A player's name after their piece, as a chip shows it."""
    return format_html('<span class="piece {}"></span>{}', player.piece_classes, player.name)
