import pytest
from hypothesis import HealthCheck, settings

from tests.support.servers import Service

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """One running service with default settings, shared by the tests that do not disturb it."""
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture
def http(service):
    with service.client() as client:
        yield client
