from django.urls import path, re_path

from config.mailbox import views
from config.mailbox.folder import NAME_PATTERN

urlpatterns = [
    path("", views.letters, name="mailbox"),
    re_path(rf"^(?P<name>{NAME_PATTERN})/$", views.letter, name="mailbox_letter"),
    re_path(rf"^(?P<name>{NAME_PATTERN})/html/$", views.letter_html, name="mailbox_letter_html"),
]
