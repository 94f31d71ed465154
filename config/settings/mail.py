EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
QUEUED_EMAIL_BACKEND = "games.mail.backend.OutboxBackend"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = "Turnpost <turnpost@localhost>"
