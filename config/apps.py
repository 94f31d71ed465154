import logging
from pathlib import Path

from django.apps import AppConfig
from django.conf import settings

from config import catalogues
from config.log_secrets import DiscreetRecord


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        if not settings.DEBUG:
            logging.setLogRecordFactory(DiscreetRecord)
        for folder in settings.LOCALE_PATHS:
            catalogues.compile_changed(Path(folder))
