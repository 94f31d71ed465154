"""The site for a production server: `gunicorn config.wsgi`."""

import os

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

if not settings.HAS_MAIL_SERVER:
    raise ImproperlyConfigured("EMAIL_URL is not set, and only `manage.py serve` can do without a mail server.")

application = get_wsgi_application()
