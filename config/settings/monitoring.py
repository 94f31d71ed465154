"""Who may ask /status how the site is doing."""

import re

from django.core.exceptions import ImproperlyConfigured

from config.settings import environment

STATUS_TOKEN = environment.text("STATUS_TOKEN")
if STATUS_TOKEN and not re.fullmatch(r"[!-~]{16,}", STATUS_TOKEN):
    raise ImproperlyConfigured("STATUS_TOKEN must hold at least 16 ASCII characters, and no space.")
