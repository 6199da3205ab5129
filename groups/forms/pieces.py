from django import forms

from groups.pieces import Colour, Piece
from groups.ui.forms import Form


class PieceForm(Form):
    colour = forms.TypedChoiceField(choices=Colour.choices, coerce=int, widget=forms.RadioSelect)
    piece = forms.ChoiceField(choices=Piece.choices, widget=forms.RadioSelect)
