from django.urls import path

from groups.imports import views

urlpatterns = [path("import/", views.upload, name="import")]
