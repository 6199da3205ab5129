from django.http import HttpResponse
from django.shortcuts import render

from groups.access import GroupRequest, group_view
from groups.forms import posted
from groups.imports import services
from groups.imports.files import MAX_BYTES, File
from groups.imports.forms import UploadForm
from groups.imports.options import Options
from groups.limits import limited
from groups.models import Role


@group_view(Role.ADMIN)
@limited("import")
def upload(request: GroupRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.refusals():
            sent = form.cleaned_data["file"]
            file = File(sent.name, sent.read(MAX_BYTES + 1))
            options = Options(date_order=form.cleaned_data["date_order"] or None)
            reports = services.import_files(request.group, [file], options, by=request.actor)
            return render(request, "imports/done.html", {"reports": reports})
    return render(request, "imports/upload.html", {"form": form})
