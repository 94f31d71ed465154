import pytest

from tests.support.api import Program
from tests.support.matches import player


@pytest.fixture
def anna(db):
    return Program(player("anna"))


@pytest.fixture
def bruno(db):
    return Program(player("bruno"))
