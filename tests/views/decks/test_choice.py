import re

import pytest

from games import matches
from games.engine.gwent.cards import STARTER_DECKS
from games.models import Match
from games.tables import table_for
from tests.support.decks import deck_of
from tests.support.matches import open_match, player

pytestmark = pytest.mark.django_db

NEW = "/matches/new/?game=gwent"


def create(client, **fields):
    form = table_for("gwent").options_form()
    options = {field.name: field.value() for field in form if field.value() is not None}
    return client.post(NEW, options | {"players": 2} | fields)


def radios(response):
    return dict(re.findall(r'name="deck" value="([\w-]+)" required ?(\w*)', response.text))


def test_one_may_choose_among_own_playable_decks_and_the_starters(client_of):
    anna = player("anna")
    ready, unfinished = deck_of(anna), deck_of(anna, leader="")
    deck_of(player("bruno"))
    page = client_of(anna).get(NEW)
    assert radios(page) == {ready.key: "checked", unfinished.key: "disabled"} | dict.fromkeys(STARTER_DECKS, "")
    assert "It needs a leader." in page.text
    assert radios(client_of(anna).get(f"{NEW}&deck=nilfgaard"))["nilfgaard"] == "checked"


def test_a_game_without_decks_asks_for_none(client_of):
    assert radios(client_of(player("anna")).get("/matches/new/?game=carcassonne")) == {}


def test_changing_or_deleting_the_deck_later_changes_nothing(client_of):
    deck = deck_of(player("anna"))
    create(client_of(player("anna")), deck=deck.key)
    deck.edit(["remove:arachas:0", "faction:nilfgaard"])
    match = Match.objects.get()
    matches.join(match, player("bruno"))
    deck.delete()
    assert match.seats.get(user=player("anna")).deck == STARTER_DECKS["monsters"].as_json()


def test_a_deck_that_cannot_be_played_is_refused_and_the_form_is_kept(client_of):
    anna, bruno = player("anna"), player("bruno")
    for key, told in [
        (deck_of(anna, leader="").key, "“Mine” cannot be played yet. It needs a leader."),
        (deck_of(bruno).key, "no longer among yours"),
        ("", "Choose a deck."),
    ]:
        page = create(client_of(anna), deck=key, invitees="bruno").text
        assert told in page
        assert 'value="bruno"' in page
    assert not Match.objects.exists()


@pytest.mark.parametrize("way", ["invitation", "link"])
def test_a_guest_chooses_a_deck_before_sitting_down(client_of, way):
    bruno = player("bruno")
    deck, client = deck_of(bruno), client_of(bruno)
    match = open_match(game="gwent", invitees=[bruno] if way == "invitation" else [])
    address = f"/matches/{match.pk}/accept/" if way == "invitation" else match.get_join_url()
    assert radios(client.get(address))[deck.key] == "checked"
    assert "Choose a deck." in client.post(address).text
    assert match.seats.count() == 1
    assert client.post(address, {"deck": deck.key}).url == match.get_absolute_url()
    assert match.seats.get(user=bruno).deck == deck.contents


def test_before_the_start_only_the_host_can_tell_which_deck_they_chose(client_of):
    bruno, staff = player("bruno"), player("carla", is_staff=True, is_superuser=True)
    match = open_match(game="gwent", invitees=[bruno], is_public=True, in_lobby=True)
    here = match.get_absolute_url()
    visits = [(bruno, address) for address in ("/", here, f"{here}accept/", match.get_join_url())]
    visits += [(None, here), (None, "/lobby/"), (staff, f"/admin/games/match/{match.pk}/change/")]

    def pages(visits):
        responses = [client_of(user).get(address) for user, address in visits]
        assert {response.status_code for response in responses} == {200}
        return [re.sub(r'value="\w{64}"', "", response.text) for response in responses]

    others, own = pages(visits), pages([(match.host, here)])
    match.seats.update(deck=STARTER_DECKS["monsters"].as_json())
    assert pages(visits) == others
    assert pages([(match.host, here)]) != own
