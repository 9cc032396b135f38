import shutil

import pytest

from tests.index.zim.writing import article, write_zim

PAGES = {
    "Harwick Bridge": "Harwick Bridge crosses the Lune. It was designed by Edith O'Malley.",
    "Edith O'Malley": "Edith O'Malley was an engineer. She studied at the university in Ghent.",
    "Lune": "The Lune is a river. Two universities stand on it.",
    "Lune (poem)": "Lune is a poem about a river.",
    "Café de la Lune": "The café opened in 1931.",
    "McAllister Hall": "McAllister Hall is a theatre.",
    "AC/DC motor": "A motor that takes either current.",
    "Tower of the Winds": "A clock tower.",
    "U.S. Route 9": "A road.",
}
SECTION_REDIRECT = """<html><head><title>Lune estuary</title>
<meta http-equiv="refresh" content="0;URL='./Lune#Mouth'" /></head>
<body><a href="./Lune#Mouth">Lune estuary</a></body></html>"""


def write_wiki(path, **options):
    pages = [(title, article(title, text)) for title, text in PAGES.items()]
    pages.append(("Lune estuary", SECTION_REDIRECT))
    return write_zim(path, pages, [("Old Span", "Harwick Bridge")], **options)


@pytest.fixture(scope="session")
def indexed(tmp_path_factory):
    return write_wiki(tmp_path_factory.mktemp("zim") / "wiki.zim")


@pytest.fixture
def zim(indexed, tmp_path, monkeypatch):
    """A copy to move and to damage. The search for a moved file stays within `tmp_path`."""
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "disk" / "shelves" / "kiwix"
    folder.mkdir(parents=True)
    return shutil.copy(indexed, folder / "wiki.zim")
