"""The instants of one turn, and how a pause moves them. A clock runs through the night, but never ends in it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from games.matches.clocks.calendar import Calendar

LEAST_WAKING_TIME = timedelta(hours=6)
LONGEST_WARNING = timedelta(hours=12)
LEAST_ON_RETURN = timedelta(hours=1)
MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Schedule:
    calendar: Calendar
    counts_from: datetime
    # The deadline that was set, plus every vacation. Each return rounds it afresh, so roundings never add up.
    runs_out_at: datetime
    deadline: datetime

    @classmethod
    def starting(cls, calendar: Calendar, now: datetime, allowed: timedelta) -> Self:
        by_the_clock = calendar.next_open(calendar.without_nights().add(now, allowed))
        deadline = max(by_the_clock, calendar.add(now, LEAST_WAKING_TIME))
        return cls(calendar, now, deadline, deadline)

    @property
    def remind_at(self) -> datetime:
        """Half-way, in waking hours."""
        return self.calendar.add(self.counts_from, self._waking_time / 2)

    @property
    def warn_at(self) -> datetime:
        """With a quarter of the waking hours left, or twelve of them in a long turn."""
        waking = self._waking_time
        return self.calendar.add(self.counts_from, waking - min(waking / 4, LONGEST_WARNING))

    def used(self, now: datetime) -> timedelta:
        return self.calendar.without_nights().between(self.counts_from, now)

    def lengthened(self, now: datetime, time: timedelta) -> "Schedule":
        deadline = self.calendar.next_open(self.calendar.without_nights().add(max(self.deadline, now), time))
        return Schedule(self.calendar, self.counts_from, deadline, deadline)

    def after_outage(self, start: datetime, end: datetime) -> "Schedule":
        running = self.calendar.without_nights()
        if not (lost := running.between(start, end)):
            return self
        deadline = self.calendar.next_open(running.add(self.deadline, lost))
        return Schedule(self.calendar, running.add(self.counts_from, lost), deadline, deadline)

    def after_vacation(self, start: datetime, end: datetime) -> "Schedule":
        """A deadline pushed into the night stays on its eve, or a minute away would buy a whole night.

        It goes on to the morning only for a player who would otherwise come back to no time.
        """
        running = self.calendar.without_nights()
        away = running.between(start, end)
        runs_out_at = running.add(self.runs_out_at, away)
        least = min(running.between(start, self.deadline), LEAST_ON_RETURN)
        exact = max(runs_out_at, running.add(end, least))
        deadline = self.calendar.next_open(exact)
        if deadline > exact:
            eve = self.calendar.add(end, max(self.calendar.between(end, exact) - MINUTE, timedelta()))
            if eve < exact and running.between(end, eve) >= least / 2:
                deadline = eve
        return Schedule(self.calendar, running.add(self.counts_from, away), runs_out_at, max(deadline, self.deadline))

    @property
    def _waking_time(self) -> timedelta:
        return self.calendar.between(self.counts_from, self.deadline)
