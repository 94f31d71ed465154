from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts import languages


@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    """Django keeps the choice in a cookie and leads back to the page. A player's account keeps it too."""
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise BadRequest("The site does not speak this language.")
    if request.user.is_authenticated:
        languages.choose(request.user, language)
    return set_language(request)
