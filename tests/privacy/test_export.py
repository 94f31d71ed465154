import json
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.privacy.export import data_of
from games import matches
from games.models import Deck, Invitation, Match, Message, Move, Note, Report, Seat
from tests.support.matches import PASSWORD, play_turns, player
from tests.support.processes import ROOT
from tests.support.two_factor import SECRET

DATA = "/accounts/data/"


def download(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post(DATA)


def test_the_file_holds_what_is_the_players(life):
    response = download(life.client)
    assert re.fullmatch(r'attachment; filename="turnpost-Zenobia-[-\d]+\.json"', response["Content-Disposition"])
    assert "no-store" in response["Cache-Control"]
    data = json.loads(response.content)
    assert (data["version"], data["account"]["username"]) == (1, "Zenobia")
    assert data["preferences"]["time_zone"] == "Asia/Damascus"
    assert [each["email"] for each in data["addresses"]] == ["palmyra@example.org", "awaited@example.org"]
    assert [(each["name"], each["contents"]) for each in data["decks"]] == [("Desert wind", life.deck.contents)]
    texts = {section: [each["text"] for each in data[section]] for section in ("chat", "notes", "reports")}
    assert texts == {"chat": ["Well met, stranger"], "notes": ["Keep the spy"], "reports": ["He sells sand"]}
    assert [each["player"] for each in data["blocks"]] == ["dario"]
    assert [each["reason"] for each in data["sanctions"]] == ["Too loud"]
    assert [each["match"] for each in data["ratings"][0]["changes"]] == [life.finished.pk]
    seated = (life.finished, life.running, life.hosted, life.joined)
    assert {each["id"]: [move["data"] for move in each["own_seat"]["moves"]] for each in data["matches"]} == {
        match.pk: [move.data for move in match.moves.filter(seat__user=life.zenobia)] for match in seated
    }
    manual = (ROOT / "docs/your-data.md").read_text()
    assert [section for section in data if f"`{section}`" not in manual] == []


def test_the_file_is_the_same_whatever_the_secrets_are(life):
    def snapshot():
        return data_of(User.objects.get(pk=life.zenobia.pk)) | {"exported_at": None}

    before, zenobia = snapshot(), life.zenobia
    for match in Match.objects.all():
        Match.objects.filter(pk=match.pk).update(seed="other", join_token=f"other-{match.pk}")
    changed = [
        Seat.objects.exclude(user=zenobia).update(deck={"other": 1}, orders=["other"]),
        Move.objects.exclude(seat__user=zenobia).update(data={"do": "other"}),
        Deck.objects.exclude(owner=zenobia).update(name="other", contents={}),
        Note.objects.exclude(writer=zenobia).update(text="other"),
        Message.objects.exclude(author=zenobia).update(text="other"),
        Invitation.objects.filter(user=None).update(address="other@example.org", token="other"),
        User.objects.exclude(pk=zenobia.pk).update(email="other@example.org", time_zone="Asia/Tokyo"),
        User.objects.update(password="other"),
        zenobia.authenticator_set.update(data={}),
        zenobia.sanctions.update(moderator=life.bruno),
        zenobia.blocks_received.all().delete()[0],
        Report.objects.update(evidence={}, reason="other", outcome="banned"),
        Report.objects.filter(accused=zenobia).delete()[0],
    ]
    assert all(changed)
    assert snapshot() == before


def test_the_file_spells_out_no_secret(life):
    text = download(life.client).text
    secrets = [life.running.seed, life.hosted.join_token, life.zenobia.password, SECRET, *life.recovery_codes]
    assert [each for each in [*secrets, "of bruno", "carla", "bruno@", "friend@", "turn+"] if each in text] == []


def test_it_takes_the_password_and_is_limited(client, db):
    assert client.post(DATA).url.startswith("/accounts/login/")
    client.force_login(player("anna"))
    assert client.get(DATA).url.startswith("/accounts/reauthenticate/")
    assert client.post(DATA).url.startswith("/accounts/reauthenticate/")
    assert [download(client).status_code for _ in range(5)] == [200] * 5
    assert "5 times a day" in client.post(DATA).text


def test_more_matches_take_no_more_queries(db, django_assert_num_queries):
    def play_one():
        match = matches.open_match(player("anna"), "carcassonne", is_rated=True)
        matches.join(match, player("bruno"))
        matches.resign(play_turns(match, 8).seats.first())

    play_one()
    anna = player("anna")
    with CaptureQueriesContext(connection) as for_one:
        data_of(anna)
    expected = len(for_one)
    play_one()
    with django_assert_num_queries(expected):
        assert len(data_of(anna)["matches"]) == 2
