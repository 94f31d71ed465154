"""A player may report whatever they can see, but for themselves."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.limits import LimitReached
from accounts.models import User
from games.models import Seat
from games.talk import chat, reports
from games.views.access import Visit, logged_in_user, seated, visiting
from games.views.talk.forms import ReportForm


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def report_message(request: HttpRequest, seat: Seat, message_id: int) -> HttpResponse:
    reader = logged_in_user(request)
    line = get_object_or_404(chat.shown_to(reader, seat.match).exclude(author=reader), pk=message_id, is_hidden=False)
    return _report(request, line, {"line": line, "match": seat.match, "player": line.author})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@visiting
def report_match(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _report(request, visit.match, {"match": visit.match})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def report_player(request: HttpRequest, name: str) -> HttpResponse:
    player = User.objects.named(name)
    if not player or player == request.user:
        raise Http404
    return _report(request, player, {"player": player})


def _report(request: HttpRequest, subject: reports.Subject, context: dict[str, object]) -> HttpResponse:
    reporter = logged_in_user(request)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            if reports.file_report(reporter, subject, **form.cleaned_data):
                messages.success(request, _("Thank you. Your report is filed."))
            return redirect(request.path)
        except LimitReached as refusal:
            form.add_error(None, str(refusal))
    context |= {"form": form, "is_reported": reports.is_reported(reporter, subject)}
    return render(request, "games/talk/report.html", context, status=422 if form.errors else 200)
