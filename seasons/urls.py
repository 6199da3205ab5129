from django.urls import path

from seasons import views

urlpatterns = [
    path("seasons/", views.season, name="league"),
    path("seasons/<date:date>/", views.season, name="season"),
]
