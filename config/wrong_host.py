"""What the console says of a request for another host than the site's."""

from logging import Filter, LogRecord


class NameTheSetting(Filter):
    """Django would print a traceback, and advise ALLOWED_HOSTS, which an operator cannot set."""

    def filter(self, record: LogRecord) -> bool:
        if request := getattr(record, "request", None):
            record.msg = "Refused a request for the host %.100r. If that is this site, set SITE_URL to its address."
            record.args = (request.headers.get("Host", ""),)
            record.exc_info = record.exc_text = None
        return True
