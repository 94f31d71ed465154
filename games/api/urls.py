from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from games.api import pages
from games.api.root import api

urlpatterns = [
    path("", csrf_exempt(RedirectView.as_view(pattern_name="api-docs", http_method_names=["get", "head"]))),
    path("docs", pages.docs, name="api-docs"),
    path("openapi.json", pages.openapi, name="api-description"),
    path("", api.urls),
]
