from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from groups.errors import Refused
from groups.imports.drafts import check_sizes
from groups.imports.files import MAX_BYTES, MAX_MEGABYTES, File
from groups.imports.models import PLAYER, Name, Upload
from groups.names import GAME_NAME_LENGTH, clean_name
from groups.ui.forms import DateField, Form, FormTokenField, NameField
from groups.writes.players import clean_player_name

KEEP, GUEST, OTHER, SAME_AS = "keep", "guest", "other", "="
# The fields of `Options` that have a field each in `AnswersForm`.
_QUESTIONS = ("date", "date_order", "game", "figures", "hidden_tabs")


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    def __init__(self, label: str) -> None:
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        super().__init__(
            label=label,
            widget=FilesInput({"data-most": most, "data-megabytes": MAX_MEGABYTES}),
            help_text=f"Up to {most} at a time, and {MAX_MEGABYTES} MB each.",
            error_messages={"required": "Choose at least one file."},
        )

    def to_python(self, value: Sequence[UploadedFile] | None) -> list[File]:
        files = value or []
        sizes = [file.size or 0 for file in files]
        for file, size in zip(files, sizes, strict=True):
            if size > MAX_BYTES:
                raise forms.ValidationError(
                    f"{file.name} is larger than {MAX_MEGABYTES} MB. Split it into parts."
                )
        try:
            check_sizes(sizes)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return [File(file.name or "", file.read()) for file in files]


class UploadForm(Form):
    uploads = FilesField("Choose files, or drop them here")
    token = FormTokenField()


class MoreFilesForm(Form):
    uploads = FilesField("More files")


class ConfirmForm(Form):
    version = forms.IntegerField(widget=forms.HiddenInput)


class GuestsForm(Form):
    fewer_than = forms.IntegerField(
        label="New players with fewer results than", min_value=2, max_value=1_000_000, initial=3
    )


class AnswersForm(Form):
    """The questions that one file has raised, and what a spreadsheet's columns hold."""

    date = DateField(label="When they were played")
    date_order = forms.ChoiceField(
        label="03/04/2026 means",
        choices=[
            ("dmy", "3 April: the day comes first"),
            ("mdy", "March 4: the month comes first"),
            ("ymd", "Neither: the year comes first, as in 26/04/03"),
        ],
        widget=forms.RadioSelect,
    )
    game = NameField(label="The game they played", max_length=GAME_NAME_LENGTH)
    figures = forms.ChoiceField(
        label="The numbers under the names are",
        choices=[
            ("places", "Places: 1 is the winner"),
            ("scores", "Scores"),
            ("mixed", "Places where a row reads like 1, 2, 3, and otherwise scores"),
        ],
        widget=forms.RadioSelect,
    )
    hidden_tabs = forms.BooleanField(label="Read the hidden tabs too", required=False)
    for_all = forms.BooleanField(label="Answer for every file that asks this", required=False)

    def __init__(
        self, data: QueryDict | None, upload: Upload, roles: Sequence[tuple[str, str]]
    ) -> None:
        super().__init__(data, initial=upload.answers)
        self.upload = upload
        offers = [*(upload.report or {}).get("offers", ())]
        if upload.is_packed and upload.asking == "columns":
            offers.append("hidden_tabs")  # the results may be on one
        for name in _QUESTIONS:
            if name not in (upload.asking, *upload.answers, *offers):
                del self.fields[name]
            elif name != upload.asking or self._gives_a_column(name):
                self.fields[name].required = False
        alike = upload.draft.uploads.filter(asking=upload.asking).count()
        if upload.asking not in self.fields or alike < 2:
            del self.fields["for_all"]
        self.questions = [self[name] for name in self.fields]
        chosen = upload.answers.get("columns", {})
        for column in upload.columns:
            self.fields[f"column_{column['number']}"] = forms.ChoiceField(
                label=column["header"] or f"Column {column['number'] + 1}",
                choices=roles,
                initial=chosen.get(str(column["number"]), column["role"]),
                required=False,
            )

    def _gives_a_column(self, role: str) -> bool:
        """A column of dates or games is as good an answer as one date or game."""
        return any(self.data.get(f"column_{c['number']}") == role for c in self.upload.columns)

    def columns(self) -> Iterator[tuple[forms.BoundField, list[str]]]:
        return ((self[f"column_{each['number']}"], each["samples"]) for each in self.upload.columns)

    def answers(self) -> dict[str, Any]:
        given, upload = self.cleaned_data, self.upload
        answers: dict[str, Any] = {
            name: value if isinstance(value, bool) else str(value or "")
            for name, value in given.items()
            if name in _QUESTIONS
        }
        guessed = {str(column["number"]): column["role"] for column in upload.columns}
        roles = {number: given[f"column_{number}"] or role for number, role in guessed.items()}
        # Columns left as guessed are no answer: the file may be another activity's.
        is_answer = roles != guessed or upload.asking == "columns" or "columns" in upload.answers
        # With other tabs, the worksheet to be mapped may be another.
        same_tabs = answers.get("hidden_tabs", False) == upload.answers.get("hidden_tabs", False)
        if is_answer and same_tabs:
            answers["columns"] = roles
        return answers


class NamesForm(Form):
    """A page of names. Each has a row of choices, and a box for a name that is not offered."""

    def __init__(self, data: QueryDict | None, names: Sequence[Name], *, guest: str) -> None:
        super().__init__(data)
        self.names = names
        self.choices: dict[Name, str] = {}
        for name in names:
            others = dict.fromkeys([*name.suggestions, name.goes_by])
            options = [
                (KEEP, name.found or "New"),
                *((SAME_AS + other, other) for other in others if other not in ("", name.name)),
                *([(GUEST, guest)] if name.kind == PLAYER else []),
                (OTHER, "Another…"),
            ]
            self.fields[name.public_id] = forms.ChoiceField(
                choices=options,
                initial={name.name: KEEP, "": GUEST}.get(name.goes_by, SAME_AS + name.goes_by),
                widget=forms.RadioSelect,
            )
            self.fields[f"{name.public_id}_other"] = NameField(
                required=False,
                widget=forms.TextInput(
                    {
                        "list": "known",
                        "placeholder": "Pick a name, or type a new one",
                        "aria-label": f"What {name.name} is called here",
                    }
                ),
            )

    def rows(self) -> Iterator[tuple[Name, forms.BoundField, forms.BoundField]]:
        return ((n, self[n.public_id], self[f"{n.public_id}_other"]) for n in self.names)

    def clean(self) -> None:
        for name in self.names:
            if name.public_id not in self.cleaned_data:
                continue
            try:
                goes_by = self._goes_by(name)
            except Refused as refusal:
                self.add_error(f"{name.public_id}_other", str(refusal))
            else:
                # To pass over a suggestion is a choice too.
                if goes_by != name.goes_by or name.suggestions:
                    self.choices[name] = goes_by

    def _goes_by(self, name: Name) -> str:
        choice: str = self.cleaned_data[name.public_id]
        if choice == OTHER:
            typed = self.cleaned_data.get(f"{name.public_id}_other", "")
            if name.kind == PLAYER:
                return clean_player_name(typed)
            return clean_name(typed, limit=GAME_NAME_LENGTH)
        return {KEEP: name.name, GUEST: ""}.get(choice, choice.removeprefix(SAME_AS))
