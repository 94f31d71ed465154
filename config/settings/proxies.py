"""The proxies in front of the site, whose word on a client's address and on https is taken."""

from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

from config.settings import environment
from config.settings.address import SITE_URL

_PRIVATE = "127.0.0.0/8, 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, ::1, fc00::/7"

# The site does not speak https itself, so an https address means a proxy.
PROXY_COUNT = environment.number("PROXY_COUNT", default=int(SITE_URL.startswith("https:")), highest=9)

try:
    TRUSTED_PROXIES = [
        ip_network(each.strip()) for each in (environment.text("TRUSTED_PROXIES") or _PRIVATE).split(",")
    ]
except ValueError:
    raise ImproperlyConfigured("TRUSTED_PROXIES must list addresses or networks, like 10.0.0.5, 10.1.0.0/16.") from None
