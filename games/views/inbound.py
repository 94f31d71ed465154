"""The webhook at which a mail provider delivers replies. django-anymail checks the secret and reads the payload."""

import logging
from email.errors import MessageError
from email.policy import SMTPUTF8

from anymail.exceptions import AnymailError
from anymail.webhooks.mailgun import MailgunInboundWebhookView
from anymail.webhooks.postmark import PostmarkInboundWebhookView
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.mail.replies.handling import receive

logger = logging.getLogger(__name__)

VIEWS = {"mailgun": MailgunInboundWebhookView, "postmark": PostmarkInboundWebhookView}
# What tells each provider not to try again.
REFUSALS = {"mailgun": 406, "postmark": 403}

_AS_RECEIVED = SMTPUTF8.clone(refold_source="none")


@csrf_exempt
@require_POST
def webhook(request: HttpRequest) -> HttpResponse:
    """If the handler raises, the provider gets a 500 and delivers the mail again later."""
    if not settings.INBOUND_SECRET:
        raise Http404
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return HttpResponse(status=REFUSALS[settings.INBOUND_PROVIDER])
    provider = VIEWS[settings.INBOUND_PROVIDER]()
    try:
        provider.run_validators(request)
        [event] = provider.parse_events(request)
        raw = event.message.as_bytes(policy=_AS_RECEIVED)
    except (AnymailError, MessageError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        logger.warning("The inbound webhook refused a request (%s).", type(error).__name__)
        return HttpResponseBadRequest()
    receive(raw, event.message.envelope_recipient or "", event.message.envelope_sender)
    return HttpResponse()
