"""The entry point behind manage.py."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    is_pipe = sys.argv[1:2] == ["receive_mail"]
    if is_pipe and "--dry-run" in sys.argv:
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.dry_run_settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django would hide a wrong setting behind "Unknown command" or a traceback.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        print(error, file=sys.stderr)
        sys.exit(os.EX_TEMPFAIL if is_pipe else 1)  # a mail server then keeps the reply, and tries again
    execute_from_command_line()
