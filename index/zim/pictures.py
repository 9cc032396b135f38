"""What the pictures in a cell say, where it has no words: a rating, a tick or a flag."""

import re

from selectolax.lexbor import LexborNode

_STAR = re.compile(r"/(?:\d+px-)?Star_(full|half|empty)\.svg")
_WORTH = {"full": 1.0, "half": 0.5, "empty": 0.0}
_FILE_NAME = re.compile(r"\.(?:png|jpe?g|gif|svg|webp)\Z", re.IGNORECASE)
_LARGEST_ICON = 50


def pictured(cell: LexborNode) -> str:
    pictures = [picture.attributes for picture in cell.css("img")]
    stars = [found[1] for each in pictures if (found := _STAR.search(each.get("src") or ""))]
    if stars:
        return f"{sum(_WORTH[star] for star in stars):g}/{len(stars)} ★"
    icons = (each for each in pictures if _is_icon(each.get("width") or ""))
    names = (name for icon in icons if (name := icon.get("alt")) and not _FILE_NAME.search(name))
    return ", ".join(dict.fromkeys(names))


def _is_icon(width: str) -> bool:
    return not (width.isdecimal() and (len(width) > 2 or int(width) > _LARGEST_ICON))
