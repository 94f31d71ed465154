from django.urls import path

from games.views.decks import builder, shelf, text

urlpatterns = [
    path("", shelf.shelf, name="decks"),
    path("<slug:game>/new/", shelf.new, name="new-deck"),
    path("<slug:game>/import/", text.import_, name="import-deck"),
    path("<slug:game>/<slug:key>/", builder.show, name="deck"),
    path("<slug:game>/<slug:key>/edit/", builder.edit, name="edit-deck"),
    path("<slug:game>/<slug:key>/rename/", builder.rename, name="rename-deck"),
    path("<slug:game>/<slug:key>/copy/", shelf.copy, name="copy-deck"),
    path("<slug:game>/<slug:key>/delete/", shelf.delete, name="delete-deck"),
    path("<slug:game>/<slug:key>/export/", text.export, name="export-deck"),
]
