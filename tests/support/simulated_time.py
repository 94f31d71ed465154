"""Days that pass in a moment, with the site sweeping as they do."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import User
from games import matches
from games.models import Heartbeat, Seat

LONGEST_STEP = timedelta(days=1)


def at(text, zone="UTC"):
    """An instant of 2027, as "03-01 12:00". That day is a Monday."""
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=ZoneInfo(zone)).astimezone(ZoneInfo("UTC"))


class SimulatedTime:
    def __init__(self, traveller):
        self.traveller = traveller
        self.sweep = matches.keep_time

    def run_until(self, end):
        """The site is up. Sweeps that would find nothing to do are left out, but for their heartbeat."""
        self.sweep()
        while (now := timezone.now()) < end:
            due = [instant for row in Seat.objects.values_list("remind_at", "warn_at", "enforce_at") for instant in row]
            due += User.objects.values_list("vacation_ends_at", flat=True)
            step = min(end, now + LONGEST_STEP, *(instant for instant in due if instant and instant > now))
            self.traveller.move_to(step, tick=False)
            Heartbeat.objects.update(seen_at=step)
            self.sweep()

    def down_until(self, end):
        """No worker runs. The pages still do."""
        self.sweep()
        self.traveller.move_to(end, tick=False)
