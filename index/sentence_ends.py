"""Where sentences end: sentencex's ends, less those that it invents, plus those it misses."""

import re
from collections.abc import Iterator

import sentencex

# sentencex takes quadratic time over Japanese quotations, so it is given this much at a time.
_WINDOW = 4000
_LONGEST_ASIDE = 1000
_CONTEXT = 40

_OPENING, _CLOSING = "(（「『“[", ")）」』”]"
_BRACKET = re.compile(f'[{re.escape(_OPENING + _CLOSING)}"]')
_APOSTROPHE = re.compile(r"['‘](?=\d0'?s|\d\d\b(?!['’]))")

_UNIT = (
    r"[kcmµμn]?[mglst]|h|hrs?|mins?|secs?|ft|mi|yds?|lbs?|oz|pts?|gal|mol|[a-zA-Z]{1,3}/[a-z]{1,3}"
)
# These end a sentence before any capital, though they look like an abbreviation or an initial.
_LAST_WORD = re.compile(
    rf"(?:\d(?:\s(?:[mb]illion|square|cubic|sq\.?))?\s?(?:{_UNIT})"
    r"|(?:(?<![\d,.])\d{1,3}|\d[,.]\d+|00)\s?[AJKLNVW]|°\s?[CFNSEW]|\d'?s"
    r"|\b(?:[Vv]itamin|[Hh]epatitis|[Tt]ype|[Gg]roup|[Cc]lass|[Gg]rade|[Pp]lan|War|Series?)\s[A-Z]"
    r"|\b(?:King|Queen|Emperor|Empress|Pope|Tsar|Sultan)\s\w+\s[IVX]"
    r"|(?<!\S)(?:no|ill|art|fig|mass|ore|rep|op|sec|min|apt))\Z"
)
_OPENER = re.compile(
    r"(?:The|An?|He|She|It|They|We|His|Her|Its|Their|Th(?:is|at|ese|ose|ere|en)|In|On|At|By|For"
    r"|From|After|Before|During|Since|When|While|However|Although|But|Today|Most|Many|Some)[\s,]"
)
# These lead to something, and end nothing.
_LEADING = re.compile(
    r"(?<![\w.])(?:Mrs?|Ms|Dr|Prof|Mt|vs?|cf|e\.g|i\.e|feat|viz|lit|trans|[Aa]pprox|incl|esp)\Z"
)
_BEFORE_A_FIGURE = re.compile(r"\b(?:ca?|[Vv]ols?|Nos?|[Ff]igs?|pp?|est|fl|Op|Ch|Art)\Z")
_STOP = re.compile(r"\.\s+(?=[\"“‘']?(\w)(\S?))")
_WIDE_STOP = re.compile(r"[。｡！？]+|(?<![0-9０-９A-Za-zＡ-Ｚａ-ｚ])．|(?<=[0-9０-９][a-z])．")
_GOES_ON = re.compile(
    r"[\w,(+–-][^\S\n]*\0"
    r"|[!?][\"”’')]*\s+\0[a-z]+\b|\b(?:spp?|var|subsp)\.\s\0[a-z]|\0[,;、)）]"
    r"|[0-9０-９]．\0[0-9０-９]"
    r"|[」』）]\0(?:と(?!ころ|ても|き|くに|もに|もあれ|はいえ)|など|の(?!ち)|[をにがは](?![ぁ-ん]))"
    r"|[。！？!?]\0(?:[はをのに]|が(?!、))[^ぁ-ん]"
)


def sentence_ends(text: str, language: str) -> list[int]:
    """In order, and without the end of the text."""
    asides, strays = _brackets(text)
    plain = list(_APOSTROPHE.sub("_", text))
    for place in strays:
        plain[place] = "_"
    missed = (end for end in _missed_ends(text) if not asides[end - 1])
    ends = {*_usual_ends("".join(plain), language), *missed}
    return sorted(end for end in ends if end < len(text) and not _goes_on(text, end))


def _brackets(text: str) -> tuple[bytearray, list[int]]:
    """Which characters are in brackets or quotes, and the marks with no partner, such as inches.

    Such a mark would be paired with a later one, and hide every end between the two.
    """
    asides, strays = bytearray(len(text)), []
    opened: dict[str, list[int]] = {mark: [] for mark in f'{_OPENING}"'}
    for match in _BRACKET.finditer(text):
        mark, place = match[0], match.start()
        waiting = opened[_OPENING[_CLOSING.index(mark)] if mark in _CLOSING else mark]
        if mark in _OPENING or (
            mark == '"' and not waiting and not text[place - 1 : place].isdigit()
        ):
            waiting.append(place)
        elif waiting and place - waiting[-1] <= _LONGEST_ASIDE:
            start = waiting.pop()
            asides[start:place] = b"\1" * (place - start)
        elif mark == '"':
            strays += [*waiting, place]
            waiting.clear()
    return asides, [*strays, *(place for mark in '(（["' for place in opened[mark])]


def _usual_ends(text: str, language: str) -> Iterator[int]:
    start = 0
    while start < len(text):
        window, end = text[start : start + _WINDOW], 0
        is_last = start + _WINDOW >= len(text)
        # The window's last sentence may be cut short, so the next window begins with it.
        for part in sentencex.segment(language, window)[:-1]:
            end = window.find(part, end) + len(part)
            yield start + end
        start += _WINDOW if is_last else end or _WINDOW // 2


def _missed_ends(text: str) -> Iterator[int]:
    """sentencex takes every lone letter for an initial, and 。 before a digit for no end."""
    yield from (stop.end() for stop in _WIDE_STOP.finditer(text))
    for stop in _STOP.finditer(text):
        if stop[1].isupper() and stop[2] != ".":
            before = max(stop.start() - _CONTEXT, 0), stop.start()
            if _OPENER.match(text, stop.end()) or _LAST_WORD.search(text, *before):
                yield stop.end()


def _goes_on(text: str, end: int) -> bool:
    before, after = text[max(end - _CONTEXT, 0) : end], text[end : end + _CONTEXT]
    word = before.rstrip().removesuffix(".")
    return bool(
        _GOES_ON.search(f"{before[-8:]}\0{after}")
        or _LEADING.search(word[-8:])
        or (after[0].isdigit() and _BEFORE_A_FIGURE.search(word))
    )
