"""A process writes the description once, for all its readers."""

from games.api import options
from games.api.root import description
from tests.support.api import Program
from tests.support.matches import player


def forget_it():
    description.cache_clear()
    options._model_of.cache_clear()


def test_it_is_the_same_whichever_language_asks_first(db, client):
    forget_it()
    in_english = client.get("/api/openapi.json").json()
    forget_it()
    italian = {"Accept-Language": "it"}
    assert Program(player("anna")).post("matches", {"game": "carcassonne"}, headers=italian).status_code == 201
    assert client.get("/api/openapi.json", headers=italian).json() == in_english
