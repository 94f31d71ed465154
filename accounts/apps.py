from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players")
    default_auto_field = "django.db.models.BigAutoField"

    def import_models(self) -> None:
        super().import_models()
        import accounts.audit.models
        import accounts.logins.models
        import accounts.registration.models
        import accounts.sanctions.models
        import accounts.tokens.models  # noqa: F401 (these subjects keep their models beside their code)

    def ready(self) -> None:
        import accounts.languages
        import accounts.tokens.receivers  # noqa: F401
