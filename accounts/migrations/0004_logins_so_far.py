from itertools import islice
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def note_whose_sessions_are(apps: Any, schema_editor: Any) -> None:
    sessions, login, store = apps.get_model("sessions", "Session"), apps.get_model("accounts", "Login"), SessionStore()
    current = sessions.objects.filter(expire_date__gt=timezone.now())
    rows = current.values_list("pk", "session_data").iterator()
    while batch := list(islice(rows, 1000)):
        logins = []
        for key, signed in batch:
            data = store.decode(signed)
            if user_id := data.get("_auth_user_id") or data.get("account_authentication_methods_user"):
                logins.append(login(session_id=key, user_id=user_id))
        login.objects.bulk_create(logins)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_logins_and_tidying")]

    operations = [migrations.RunPython(note_whose_sessions_are, migrations.RunPython.noop)]
