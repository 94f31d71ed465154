import pytest

from tests.support.databases import spare_database


@pytest.fixture
def spare(transactional_db, tmp_path):
    with spare_database(tmp_path) as url:
        yield url
