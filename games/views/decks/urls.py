from django.urls import path

from games.views.decks import shelf

urlpatterns = [
    path("", shelf.shelf, name="decks"),
]
