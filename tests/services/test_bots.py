"""Bots played by real workers."""

from django.utils import timezone

from games.models import Mail
from tests.support.bots import bot_to_move, match_with_bots, play_up_to_a_bot
from tests.support.processes import wait_for


def due_bot():
    """This process cannot reach their broker, so the first call is lost. The sweep need not wait to find that out."""
    match = match_with_bots("easy")
    play_up_to_a_bot(match)
    match.seats.of_bots().update(bot_due_at=timezone.now())
    return match


def has_answered(match):
    return not bot_to_move(match) and match.moves.filter(source="bot").exists()


def test_serve_plays_a_bot_and_mails_its_answer(deployment):
    match = due_bot()
    site = deployment.serve()
    wait_for(lambda: has_answered(match), "the bot's move")
    turn = Mail.objects.filter(kind="turn", question=match.seats.of_people().get().question)
    wait_for(lambda: turn.filter(status="sent").exists(), "the turn mail")
    assert "at random" not in site.output


def test_a_worker_that_names_no_queue_plays_bots_too(production):
    match = due_bot()
    worker = production.celery("worker", "--beat", "--concurrency=1", "--without-mingle", "--loglevel=INFO")
    wait_for(lambda: has_answered(match), "the bot's move")
    assert "games.tasks.play_bot" in worker.output
