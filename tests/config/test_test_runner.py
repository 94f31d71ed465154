"""The verdict of scripts/test."""

import pytest

from tests.support.runner import verdict

OK, FAILED, EMPTY = pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED


def test_one_failed_part_fails_the_run():
    assert "browser" in verdict({"main": OK, "browser": FAILED}, [], is_ci=False)


def test_a_part_may_be_empty_but_not_all():
    assert verdict({"main": EMPTY, "browser": OK}, [], is_ci=False) is None
    assert verdict({"main": EMPTY, "browser": EMPTY}, [], is_ci=False)


def test_a_missing_program_fails_only_in_ci():
    assert verdict({"main": OK}, ["No PostgreSQL"], is_ci=False) is None
    assert verdict({"main": OK}, ["No PostgreSQL"], is_ci=True)
