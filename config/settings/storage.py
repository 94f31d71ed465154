import os
from pathlib import Path

from config.settings.secret_key import stored_secret_key

DATA_DIR = Path(os.environ.get("TURNPOST_DATA") or "data").resolve()
DATA_DIR.mkdir(parents=True, exist_ok=True)
SECRET_KEY = stored_secret_key(DATA_DIR)
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "turnpost.sqlite3",
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
        "TEST": {"NAME": DATA_DIR / "test.sqlite3"},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
