"""What a phone needs to put the site on its home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# --paper and --surface of static/css/tokens.css, in the light theme. The page itself names those for the dark one.
BACKGROUND, THEME = "#f5eddd", "#fffbf2"
ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))


@require_safe
@cache_control(private=True, max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    shortcuts = {"next-turn": _("Next turn"), "new-match": _("New match"), "lobby": _("Lobby")}
    description = {
        "id": home,
        "name": "Turnpost",
        "short_name": "Turnpost",
        "description": _("Board games by correspondence"),
        "lang": get_language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": THEME,
        "icons": [
            {"src": static(f"img/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for name, size, purpose in ICONS
        ],
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
    }
    return JsonResponse(description, content_type="application/manifest+json")
