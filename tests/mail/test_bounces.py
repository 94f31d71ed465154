import re

import pytest

from games import matches
from games.mail.bounces import record_bounce
from games.mail.message import message_id
from games.models import Mail
from tests.mail.post import choose, heading_of, queue_account_mail, send_all_due, send_at, text_of
from tests.support.matches import PASSWORD, open_match, player

ADDRESS = "bruno@example.org"


@pytest.fixture
def invited(server):
    return open_match(invitees=[player("bruno")])


def bounce_newest(server):
    send_all_due()
    return record_bounce(server.mails()[-1]["Message-ID"], "5.1.1")


def test_a_refused_address_is_paused_until_its_owner_resumes_and_gets_what_is_still_true(server, client, invited):
    server.refusals[ADDRESS] = "550 5.1.1 No such user"
    send_all_due()
    server.refusals.clear()
    withdrawn, later = (open_match(invitees=[player("bruno")]) for _ in range(2))
    send_all_due()
    matches.withdraw(withdrawn, player("bruno"))
    assert server.mails() == []

    client.force_login(player("bruno"))
    assert all("Your mail is paused" in client.get(url).text for url in ("/", invited.get_absolute_url()))
    assert client.get("/accounts/resume-mail/").status_code == 405
    assert "Your mail is paused" not in client.post("/accounts/resume-mail/", follow=True).text
    send_all_due()
    assert {mail["Subject"] for mail in server.mails()} == {str(invited), str(later)}


def test_a_new_address_ends_the_pause_and_gets_the_mail_that_bounced(server, client, invited):
    bounce_newest(server)
    send_all_due()
    client.force_login(player("bruno"))
    password_page = client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""}).url
    client.post(password_page, {"password": PASSWORD})
    send_all_due()
    client.post(re.search(r"/accounts/confirm-email/\S+", text_of(server.mails("new@example.org")[0]))[0])
    send_all_due()
    assert len(server.mails("new@example.org", str(invited))) == 1
    assert player("bruno").bounced_address == ""


def test_a_report_counts_once(server, invited):
    assert bounce_newest(server)
    assert invited.mails.values_list("status", "reason", "error").earliest("pk") == ("failed", "bounced", "5.1.1")
    assert player("bruno").is_mail_paused
    player("bruno").resume_mail()
    assert not record_bounce(server.mails()[0]["Message-ID"])
    assert not player("bruno").is_mail_paused


def test_a_report_that_names_no_mail_we_sent_does_nothing(server, invited):
    assert not record_bounce(message_id(invited.mails.get()))
    send_all_due()
    for forged in ("", "\0", f"<{'0' * 32}@localhost>", server.mails()[0]["References"]):
        assert not record_bounce(forged)
    assert not player("bruno").is_mail_paused


def test_a_late_report_does_not_pause_the_players_new_address(server, invited):
    send_all_due()
    choose(player("bruno"), email="new@example.org")
    assert record_bounce(server.mails()[0]["Message-ID"])
    assert not player("bruno").is_mail_paused


@pytest.mark.parametrize(
    ("to_recipient", "to_message"),
    [
        ("250 OK", "554 5.6.0 We dislike it"),
        ("554 5.7.1 Relay access denied", "250 OK"),
        ("553 5.1.8 Sender address rejected", "250 OK"),
        ("452 4.2.2 Mailbox full", "250 OK"),
    ],
)
def test_trouble_that_is_not_about_the_address_pauses_nobody(server, invited, to_recipient, to_message):
    server.refusals[ADDRESS], server.verdict = to_recipient, to_message
    send_all_due()
    assert (player("bruno").is_mail_paused, Mail.objects.get().attempts) == (False, 1)


def test_account_mail_still_goes_to_a_paused_address(server, invited):
    bounce_newest(server)
    queue_account_mail(ADDRESS)
    send_all_due()
    assert [mail["Subject"] for mail in server.mails()] == [str(invited), "Confirm"]


def test_a_digest_that_bounced_comes_again_on_resuming(server, clock):
    open_match(invitees=[choose(player("bruno"), mail_pace="digest")])
    send_at(clock, "2027-03-28 08:00Z")
    bounce_newest(server)
    send_all_due()
    player("bruno").resume_mail()
    send_all_due()
    assert [heading_of(mail) for mail in server.mails()] == ["News of 1 match"] * 2
