from django.urls import path

from backgammon.review import views

urlpatterns = [
    path("games/<slug:game_id>/review/", views.review, name="backgammon_review"),
]
