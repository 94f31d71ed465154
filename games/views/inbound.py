"""The webhook at which a mail provider delivers replies. django-anymail checks the secret and reads the payload."""

from email.policy import SMTPUTF8
from typing import Any

from anymail.signals import inbound
from anymail.webhooks.mailgun import MailgunInboundWebhookView
from anymail.webhooks.postmark import PostmarkInboundWebhookView
from django.conf import settings
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from games.mail.replies.handling import receive

VIEWS = {"mailgun": MailgunInboundWebhookView, "postmark": PostmarkInboundWebhookView}
# What tells each provider not to try again.
REFUSALS = {"mailgun": 406, "postmark": 403}

_AS_RECEIVED = SMTPUTF8.clone(refold_source="none")


@csrf_exempt
def webhook(request: HttpRequest) -> HttpResponse:
    if not settings.INBOUND_SECRET:
        raise Http404
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return HttpResponse(status=REFUSALS[settings.INBOUND_PROVIDER])
    response: HttpResponse = VIEWS[settings.INBOUND_PROVIDER].as_view()(request)
    return response


@receiver(inbound)
def hand_over(event: Any, **_: Any) -> None:
    message = event.message
    receive(message.as_bytes(policy=_AS_RECEIVED), message.envelope_recipient or "", message.envelope_sender)
