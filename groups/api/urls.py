from django.urls import path

from groups.api import views

urlpatterns = [
    path("", views.index, name="tokens"),
    path("<str:token_id>/revoke/", views.revoke, name="revoke_token"),
]
