import contextlib

import pytest

from tests.pages import COAST, library_of


@pytest.fixture(scope="module", params=["whoosh", "tantivy"])
def coast(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("coast")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIKITRAIL_HOME", str(folder / "home"))
        with contextlib.closing(library_of(folder, COAST, backend=request.param)) as library:
            yield library
