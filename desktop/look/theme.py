"""The light and dark colours, and how they reach Qt."""

from dataclasses import asdict, dataclass
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from wikitrail.desktop.look.stylesheet import SCROLL_BAR_PIXELS, STYLESHEET

_SMALLEST_TEXT_PIXELS = 14
# Japanese and Chinese draw the same characters differently, and Qt goes by the system's locale.
_FALLBACK_FAMILIES = {"ja": ("Hiragino Sans", "Yu Gothic UI", "Noto Sans CJK JP", "Noto Sans JP")}


@dataclass(frozen=True, slots=True)
class Theme:
    """A `_wash` is the background on which its colour is read."""

    window: str
    surface: str
    hover: str
    line: str
    text: str
    muted: str
    accent: str
    accent_wash: str
    on_accent: str
    caution: str
    caution_wash: str
    danger: str
    danger_wash: str
    marker: str


LIGHT = Theme(
    window="#f6f5f1",
    surface="#ffffff",
    hover="#edece6",
    line="#dddbd2",
    text="#1e2422",
    muted="#5d6662",
    accent="#146c58",
    accent_wash="#e0f0ea",
    on_accent="#ffffff",
    caution="#845400",
    caution_wash="#fbefd3",
    danger="#a82a20",
    danger_wash="#fbe9e6",
    marker="#ffeaa0",
)
DARK = Theme(
    window="#161918",
    surface="#1f2322",
    hover="#2a2f2d",
    line="#353b39",
    text="#e6e9e6",
    muted="#9ea8a3",
    accent="#6bd0b3",
    accent_wash="#1c3831",
    on_accent="#0c211b",
    caution="#ecc069",
    caution_wash="#3a2f16",
    danger="#f6a097",
    danger_wash="#3c211e",
    marker="#4d4214",
)


def current_theme() -> Theme:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


class Appearance:
    """The chosen theme, or the system's as it changes."""

    def __init__(self, app: QApplication) -> None:
        self._app = app
        self._choice = "system"
        self._applied: Theme | None = None
        # Desktops that name no scheme still tell it by their palette, until ours replaces that.
        self._unnamed = current_theme()
        app.styleHints().colorSchemeChanged.connect(lambda _: self.choose(self._choice))

    def choose(self, choice: str) -> None:
        self._choice = choice
        schemes = {Qt.ColorScheme.Dark: DARK, Qt.ColorScheme.Light: LIGHT}
        system = schemes.get(self._app.styleHints().colorScheme(), self._unnamed)
        theme = {"light": LIGHT, "dark": DARK}.get(choice, system)
        if theme != self._applied:
            self._applied = theme
            apply_theme(self._app, theme)


def has_japanese_font() -> bool:
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.Japanese))


def use_fonts_for(language: str) -> None:
    """Prefer that language's forms for the characters that the system's font lacks."""
    font = QApplication.font()
    families = [QFontInfo(font).family(), *_FALLBACK_FAMILIES.get(language, ())]
    if families[1:] != font.families()[1:]:
        font.setFamilies(families)
        QApplication.setFont(font)


def body_pixels() -> int:
    return max(QFontInfo(QApplication.font()).pixelSize(), _SMALLEST_TEXT_PIXELS)


def apply_theme(app: QApplication, theme: Theme) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    for colour, roles in (
        (theme.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.surface, (role.Base, role.ToolTipBase)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    body = body_pixels()
    scales = {"small": 0.87, "body": 1, "large": 1.2, "huge": 1.85}
    sizes = {name: f"{round(body * scale)}px" for name, scale in scales.items()}
    app.setStyle("Fusion")
    app.setPalette(palette)
    others = {"scroll_bar": f"{SCROLL_BAR_PIXELS}px", "images": Path(__file__).parent.as_posix()}
    app.setStyleSheet(STYLESHEET.substitute(asdict(theme) | sizes | others))
