import pytest


@pytest.fixture(scope="session")
def browser():
    from website.chromium import launch  # `make check` has no Playwright

    with launch() as chromium:
        yield chromium
