import contextlib

import pytest

from tests.pages import COAST, library_of


@pytest.fixture(scope="session")
def coast(tmp_path_factory):
    with contextlib.closing(library_of(tmp_path_factory.mktemp("coast"), COAST)) as library:
        yield library
