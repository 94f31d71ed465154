"""The parts and the verdict of scripts/test."""

import sys

import pytest

from tests.support.runner import run_everything, verdict

OK, FAILED, EMPTY = pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED


def test_one_failed_part_fails_the_run():
    assert "browser" in verdict({"main": OK, "browser": FAILED}, [], is_ci=False)


def test_a_part_may_be_empty_but_not_all():
    assert verdict({"main": EMPTY, "browser": OK}, [], is_ci=False) is None
    assert verdict({"main": EMPTY, "browser": EMPTY}, [], is_ci=False)


def test_a_missing_program_fails_only_in_ci():
    assert verdict({"main": OK}, ["No PostgreSQL"], is_ci=False) is None
    assert verdict({"main": OK}, ["No PostgreSQL"], is_ci=True)


def test_a_whole_run_has_every_part_and_tells_of_the_one_that_ran_beside_the_others(tmp_path, monkeypatch, capfd):
    (python := tmp_path / "python").write_text('#!/bin/sh\necho "$3 on <$DATABASE_URL>"\n[ -n "$DATABASE_URL" ]\n')
    python.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(python))
    assert run_everything("postgres://") == {"main": OK, "browser": OK, "both-databases": FAILED}
    told = [line for line in capfd.readouterr().out.splitlines() if line.startswith("--part")]
    assert told == ["--part=main on <postgres://>", "--part=browser on <postgres://>", "--part=both-databases on <>"]
