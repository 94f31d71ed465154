"""The real settings, with the probes added."""

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.site.probes"
MIDDLEWARE = ["benchmarks.site.probes.counting_queries", *MIDDLEWARE]
