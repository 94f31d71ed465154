from django.urls import path

from games.views.replay import download, page

urlpatterns = [
    path("matches/<id:match_id>/replay/", page.replay, name="replay"),
    path("matches/<id:match_id>/record.json", download.record, name="record"),
]
