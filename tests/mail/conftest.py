import pytest

from tests.mail.post import MoodyServer, use_smtp


@pytest.fixture
def server(db, settings):
    """A real SMTP server, which this process sends to."""
    server = MoodyServer()
    server.start()
    use_smtp(settings, server.port)
    yield server
    server.withholds_verdict = False
    server.stop()
