from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        import games.mail.receivers
        import games.matches.clocks.vacations  # noqa: F401 (connects its receiver)
