"""The site's own settings, on a data folder that lasts for one test run."""

import atexit
import os
import shutil
import tempfile

os.environ["TURNPOST_DATA"] = tempfile.mkdtemp(prefix="turnpost-test-")
atexit.register(shutil.rmtree, os.environ["TURNPOST_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
