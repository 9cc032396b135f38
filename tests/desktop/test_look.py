import pytest
from PySide6.QtGui import QColor

from wikitrail.desktop.look.icons import application_icon
from wikitrail.desktop.look.theme import DARK, LIGHT

READ_ON = {
    "text": ["window", "surface", "hover", "marker", "danger_wash", "caution_wash", "accent_wash"],
    "muted": ["window", "surface", "hover", "accent_wash"],
    "accent": ["window", "surface", "hover", "accent_wash", "marker"],
    "caution": ["window", "surface", "caution_wash"],
    "danger": ["surface", "danger_wash"],
    "on_accent": ["accent"],
}


def luminance(name):
    channels = QColor(name).getRgbF()[:3]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_the_contrast_that_wcag_aa_asks(theme):
    for ink, papers in READ_ON.items():
        for paper in papers:
            darker, lighter = sorted(luminance(getattr(theme, name)) for name in (ink, paper))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (ink, paper)


def test_the_icon_is_drawn(qapp):
    assert application_icon().pixmap(64).toImage().pixelColor(32, 8).name() == LIGHT.accent
