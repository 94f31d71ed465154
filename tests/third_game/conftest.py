from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

import pytest
from django.conf import settings
from django.test import override_settings

from games import engine, tables
from tests.mail.conftest import server  # noqa: F401
from tests.matches.clocks.conftest import time  # noqa: F401
from tests.third_game.dice.game import Dice
from tests.third_game.dice.table import DiceTable
from tests.views.conftest import client_of  # noqa: F401

PACKAGE = Path(__file__).parent / "dice"


@pytest.fixture(autouse=True, scope="module")
def _third_game():
    """All that adding it takes: two registrations, and its templates and stylesheet where Django looks for them."""
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(PACKAGE / "templates")
    folders = override_settings(TEMPLATES=templates, STATICFILES_DIRS=[*settings.STATICFILES_DIRS, PACKAGE / "static"])
    with folders, patch.dict(engine.GAMES), patch.dict(tables.TABLES):
        engine.register(Dice)
        tables.register(DiceTable())
        yield
