"""What scripts/test runs: pytest in three parts, on a throwaway PostgreSQL where there can be one."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack

from pytest import ExitCode  # noqa: PT013

from tests.support import programs
from tests.support.servers import postgresql_server

MOST_PROCESSES = 4


def run_part(part, database_url, arguments):
    print(f"\nTests: {part}, on {'PostgreSQL' if database_url else 'SQLite'}", flush=True)
    command = [sys.executable, "-m", "pytest", f"--part={part}", *arguments]
    pytest = subprocess.Popen(command, env=os.environ | {"DATABASE_URL": database_url})
    try:
        return pytest.wait()
    except SystemExit:  # SIGTERM reaches this process alone, where Ctrl-C reaches pytest too
        pytest.send_signal(signal.SIGINT)
        raise
    finally:
        pytest.wait()  # it stops the programs that its tests started


def run_parts(database_url, arguments):
    # More processes than cores, as many tests wait for a server or a page.
    processes = min((os.cpu_count() or 1) + 1, MOST_PROCESSES)
    in_parallel = arguments or [f"--numprocesses={processes}", "--dist=worksteal"]
    codes = {"main": run_part("main", database_url, in_parallel)}
    if codes["main"] == ExitCode.USAGE_ERROR:
        return codes
    if database_url:
        codes["both-databases"] = run_part("both-databases", "", in_parallel)
    codes["browser"] = run_part("browser", database_url, in_parallel)
    return codes


def verdict(codes, gaps, is_ci):
    """What is wrong with the whole run, or None. Arguments may leave a part empty, but not all of them."""
    ran = {part: code for part, code in codes.items() if code != ExitCode.NO_TESTS_COLLECTED}
    if failed := [part for part, code in ran.items() if code != ExitCode.OK]:
        return f"Tests failed in: {', '.join(failed)}."
    if not ran:
        return "No test matches these arguments."
    if gaps and is_ci:
        return "A skip is a failure under CI=true."
    return None


def main(arguments):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the many programs started would compile the site
    programs.install_missing()
    gaps = [f"Skipped {program.purpose}. {program.advice}" for program in programs.missing()]
    with ExitStack() as servers:
        database_url = ""
        if initdb := programs.POSTGRESQL.find():
            try:
                database_url = servers.enter_context(postgresql_server(initdb))
            except (OSError, subprocess.CalledProcessError):
                gaps.append(f"Skipped {programs.POSTGRESQL.purpose}. It did not start; its message is at the top.")
        codes = run_parts(database_url, arguments)
    print("", *gaps, sep="\n", flush=True)
    if problem := verdict(codes, gaps, is_ci=os.environ.get("CI") == "true"):
        sys.exit(problem)
    print("Every test that ran has passed.")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(ExitCode.INTERRUPTED))
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(ExitCode.INTERRUPTED)
