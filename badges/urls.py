from django.urls import path

from badges import views

urlpatterns = [
    path("", views.index, name="badges"),
    path("<slug:badge_slug>/", views.badge, name="badge"),
    path("<slug:badge_slug>.svg", views.medal, name="medal"),
]
