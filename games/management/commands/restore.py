from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.models import User
from config.backups.command import BackupCommand
from config.backups.restoring import restored
from games.matches.repair.lost_time import make_up_for_lost_time
from games.models import Match


class Command(BackupCommand):
    help = "Fill an unused database from a backup. With a backup of SQLite, this also moves a site to PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="a folder that `backup` made")
        parser.add_argument(
            "--nothing-lost",
            action="store_true",
            help="the site has not run since the backup: tell no player, and let earlier mail be answered",
        )

    def handle(self, *args: str, folder: Path, nothing_lost: bool, **options: Any) -> None:
        with restored(folder):
            since = None if nothing_lost else make_up_for_lost_time()
        self.stdout.write(f"Restored {folder}. Accounts: {User.objects.count()}. Matches: {Match.objects.count()}.")
        if since:
            self.stdout.write(
                f"The site is back at {since:%Y-%m-%d %H:%M} UTC. Clocks get the time since then back, "
                "and the players of running matches will be told."
            )
        self.stdout.write("Run verify_matches, then start the site.")
