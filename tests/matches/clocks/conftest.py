import secrets

import pytest
import time_machine

from tests.support.simulated_time import SimulatedTime, at


@pytest.fixture
def time(db, monkeypatch):
    """It is noon on Monday 1 March, and players sit in the order in which they came: anna, then bruno."""
    monkeypatch.setattr(secrets.SystemRandom, "shuffle", lambda self, seats: None)
    with time_machine.travel(at("03-01 12:00"), tick=False) as traveller:
        yield SimulatedTime(traveller)
