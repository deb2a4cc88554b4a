import gc

import pytest

# Searching so many modules for cycles at the usual rate takes seconds.
gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def browser():
    from website.chromium import launch  # `make check` has no Playwright

    with launch() as chromium:
        yield chromium
