"""Usage: in_venv.py REQUIREMENTS ARGUMENT...

Bring .venv up to date with a requirements file, then become its Python, with these arguments.
An older Python can start this too, and then looks for a recent one.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
VENV = Path(".venv")
PYTHON = str(VENV / "bin" / "python")


def succeeds(*command: str) -> bool:
    return subprocess.run(command).returncode == 0


def recent_python() -> str:
    if sys.version_info >= OLDEST_PYTHON:
        return sys.executable
    for minor in range(OLDEST_PYTHON[1], 20):
        python = shutil.which(f"python3.{minor}")
        if python and answers(python, "pass"):
            return python
    sys.exit("Turnpost needs Python 3.11 or newer, and none is on the PATH.")


def answers(python: str, code: str) -> bool:
    return subprocess.run([python, "-c", code], stderr=subprocess.DEVNULL).returncode == 0


def make_venv() -> None:
    """Make it anew if it is missing, half made, or its Python is gone or too old."""
    if Path(PYTHON).exists() and answers(PYTHON, f"import pip, sys; assert sys.version_info >= {OLDEST_PYTHON}"):
        return
    if not succeeds(recent_python(), "-m", "venv", "--clear", str(VENV)):
        sys.exit("Python could not make .venv. On Debian and Ubuntu it needs: sudo apt-get install python3-venv")


def install(requirements: Path) -> None:
    installed = VENV / f"installed-{requirements.name}"
    if installed.exists() and installed.read_bytes() == requirements.read_bytes():
        return
    print(f"Installing {requirements} into {VENV}. The first time takes about a minute.", flush=True)
    if not succeeds(PYTHON, "-m", "pip", "install", "-qq", "--disable-pip-version-check", "-r", str(requirements)):
        sys.exit(f"Installing {requirements} failed. Run the same command again once the cause above is mended.")
    installed.write_bytes(requirements.read_bytes())


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        make_venv()
        install(Path(sys.argv[1]))
    except KeyboardInterrupt:
        sys.exit("Stopped before the installation was complete. The next start carries on.")
    os.execv(PYTHON, [PYTHON, *sys.argv[2:]])
