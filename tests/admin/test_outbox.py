from games.models import Mail
from tests.mail.post import TOKEN, queue_account_mail
from tests.support.matches import open_match, player, started_match

LIST = "/admin/games/mail/"


def test_mail_is_found_by_player_address_and_match_and_filtered(listed):
    match = open_match(invitees=[player("bruno")])
    invitation, account = match.mails.get(), queue_account_mail("stranger@example.org")
    Mail.objects.filter(pk=account.pk).update(status="failed")
    assert listed(LIST, q="bruno") == listed(LIST, q=f"#{match.pk}") == [invitation]
    assert listed(LIST, q="stranger@") == listed(LIST, status__exact="failed") == [account]
    assert listed(LIST, kind__exact="invitation") == [invitation]


def test_the_list_makes_no_query_for_each_mail(count_queries):
    started_match()
    for_one = count_queries(LIST)
    for _ in range(3):
        started_match()
        queue_account_mail()
    assert count_queries(LIST) == for_one


def test_a_pending_mail_shows_its_address_and_none_of_its_words(staff, listed):
    mail = queue_account_mail()
    for url in (LIST, f"{LIST}{mail.pk}/change/"):
        page = staff.get(url).text
        assert mail.address in page
        assert TOKEN not in page
    assert listed(LIST, q=TOKEN) == []


def test_a_notice_leads_to_its_match(staff):
    match = started_match()
    assert f"/admin/games/match/{match.pk}/change/" in staff.get(f"{LIST}{match.mails.get().pk}/change/").text
