from django.contrib import admin
from django.http import HttpResponseNotFound
from django.templatetags.static import static
from django.urls import include, path, register_converter
from django.views.generic import RedirectView

from config.health import healthz
from config.row_ids import RowIdConverter

register_converter(RowIdConverter, "id")

handler500 = "config.server_error.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    # For pages that name no icon.
    path("favicon.ico", RedirectView.as_view(url=static("img/logo.svg")), name="favicon"),
    path("mailbox/", include("config.mailbox.urls")),
    # Admin's "view on site" tells any member of staff the address of any row, and that of an invitation is its secret.
    path("admin/r/<path:content_type_id>/<path:object_id>/", lambda request, **row: HttpResponseNotFound()),
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("", include("games.urls")),
]
