import logging

from django.apps import AppConfig
from django.conf import settings

from config.log_secrets import DiscreetRecord


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        if not settings.DEBUG:
            logging.setLogRecordFactory(DiscreetRecord)
