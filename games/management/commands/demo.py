from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.urls import reverse

from config.schema import migrate
from games.management.demo.people import ADMIN, PLAYERS, demo_login, demo_moderator
from games.management.demo.quarrel import stage_quarrel
from games.management.demo.stages import stage_matches
from games.tables import TABLES


class Command(BaseCommand):
    help = "Make demo players, staff, matches at every stage and a report. Running it again adds nothing."

    def handle(self, *args: str, **options: Any) -> None:
        migrate()
        players = [demo_login(name) for name in PLAYERS]
        moderator, admin = demo_moderator(), demo_login(ADMIN, is_admin=True)
        for table in TABLES.values():
            stage_matches(table, [login.user for login in players])
        stage_quarrel(reporter=players[2].user, culprit=players[3].user)

        notes = {
            players[0]: "start here: it is this player's turn",
            moderator: f"has a report to judge, at {reverse('admin:index')}",
            admin: f"superuser, at {reverse('admin:index')}",
        }
        self.stdout.write(f"Demo accounts for {settings.SITE_URL}/\n\n  {'name':<10} password")
        for login in [*players, moderator, admin]:
            self.stdout.write(f"  {login.user.username:<10} {login.password}   {notes.get(login, '')}".rstrip())
        self.stdout.write("")
