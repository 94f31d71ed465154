import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.matches import player


@pytest.fixture
def staff(client, db):
    client.force_login(player("warden", is_staff=True, is_superuser=True))
    return client


@pytest.fixture
def count_queries(staff):
    def count(url):
        staff.get(url)  # fills Django's own caches
        with CaptureQueriesContext(connection) as queries:
            assert staff.get(url).status_code == 200
        return len(queries)

    return count


@pytest.fixture
def listed(staff):
    return lambda url, **query: list(staff.get(url, query).context["cl"].result_list)
