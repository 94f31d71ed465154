from typing import Any

from django.contrib.auth.management import create_permissions
from django.db import migrations

GROUP = "Moderators"
PERMISSIONS = {
    "accounts": ["view_user", "change_user", "view_sanction", "add_sanction", "change_sanction", "view_auditentry"],
    "games": ["view_report", "change_report", "view_match", "change_match", "view_mail", "change_mail", "view_outage"],
}


def make_group(apps: Any, schema_editor: Any) -> None:
    group, _ = apps.get_model("auth", "Group").objects.get_or_create(name=GROUP)
    permissions = apps.get_model("auth", "Permission").objects
    for label, codenames in PERMISSIONS.items():
        # Django makes permissions after the last migration, and only for an app that says it has models.
        app = apps.get_app_config(label)
        app.models_module = getattr(app, "models_module", True)
        create_permissions(app, verbosity=0, apps=apps)
        group.permissions.add(*(permissions.get(content_type__app_label=label, codename=name) for name in codenames))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0001_initial"),
    ]

    operations = [migrations.RunPython(make_group, migrations.RunPython.noop)]
