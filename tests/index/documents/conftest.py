import pytest

from wikitrail.engine.claims.intake import checklist_of
from wikitrail.engine.lists.item import Hints
from wikitrail.index.system.jobs import finish


@pytest.fixture
def claims_of(coast):
    """The claims that would be checked, of what is pasted or dropped into the window."""

    def claims_of(content, name="draft"):
        data = content.encode() if isinstance(content, str) else content
        items = finish(checklist_of(data, name, coast, Hints())).items
        return [item.text for item in items if not item.skipped]

    return claims_of
