"""Where sentences end: sentencex's ends, less those that it invents, plus those it misses."""

import re
from collections import defaultdict
from collections.abc import Iterator

import sentencex

# sentencex takes quadratic time over Japanese quotations, so it is given this much at a time.
_WINDOW = 4000
_LONGEST_ASIDE = 1000
_CONTEXT = 60

_OPENING, _CLOSING = "(（「『“[", ")）」』”]"
_MARKS = re.escape(f'{_OPENING}{_CLOSING}"')
_PLAIN_ASIDE = f"[^{_MARKS}]{{0,{_LONGEST_ASIDE - 1}}}+"
# A mark, or a whole pair with no other inside. A search skips ahead only to a class at its start.
_BRACKET = re.compile(
    rf"[{_MARKS}](?:(?<=\(){_PLAIN_ASIDE}\)|(?<=（){_PLAIN_ASIDE}）"
    f"|(?<=「){_PLAIN_ASIDE}」|(?<=『){_PLAIN_ASIDE}』)?"
)
_UNCLOSED = re.compile(rf"\((?![^()]{{0,{_LONGEST_ASIDE - 1}}}+\))")
_ONE_SENTENCE = re.compile(rf"[\w ,、・：'/–{_MARKS}-]*+.?")
_OPENS_QUOTE = re.compile(r'(?<![^\s(\[/—–:-])"(?![\s,;)—]|\.\s)')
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
    r"(?:(?<![\w.])(?:Mrs?|Ms|Dr|Prof|Mt|vs?|cf|e\.g|i\.e|viz|[Aa]pprox|incl|esp)"
    r"|(?:\(|, )(?:feat|lit|trans))\Z"
)
# In "was born in the U.S. Bo Lund is", the second verb has no clause to be in but a new sentence.
_WHOLE_CLAUSE = re.compile(
    r"\b(?:is|was|are|were|has|had|died|lived)\s"
    r"(?:(?!(?:and|or|but|that|wh\w+|how|if|as|after|before|since|until|because|\w*though|said)\b)"
    r"[\w'-]+\s){0,8}?(?:in|to|of|from|by|at|for|with)\s(?:the\s)?(?:[A-Z]\w+\s){0,3}[A-Z][\w.]*\Z"
)
_NEW_CLAUSE = re.compile(r"(?:[A-Z][\w-]+\s){1,4}(?:is|was|are|were|has|had)\s")
_BEFORE_A_FIGURE = re.compile(
    r"\b(?:ca?|[Vv]ols?|Nos?|[Ff]igs?|pp?|est|no|fig|art|op|fl|Op|Ch|Art)\Z"
)
_STOP = re.compile(r"\.\s+(?=[\"“‘']?(\w)(\S?))")
_WIDE_STOP = re.compile(
    r"[。｡！？．](?:(?<!．)[。｡！？]*|(?<![0-9０-９A-Za-zＡ-Ｚａ-ｚ]．)|(?<=[0-9０-９][a-z]．))"
)
# Most ends are such: after a word that cannot be a leading one, and before a capital or a kanji.
_SURE_END = re.compile(
    r"(?:(?<=[a-z]{4}[^sx\W]\. )|(?<=[a-z]{5}s\. )|(?<=[\d)]\. ))[A-Z]|(?<=。)[ァ-ヶ一-龥]"
)
# Looked for around an end, which is marked with a NUL.
_GOES_ON = re.compile(
    r"[\w,(+–-][^\S\n]*\0"
    r"|[!?][\"”’')]*\s+\0[a-z]+\b|\b(?:spp?|var|subsp)\.\s\0[a-z]|\0[.,;、)）](?!\d)"
    r"|[0-9０-９]．\0[0-9０-９]"
    r"|[」』）]\0(?:と(?!ころ|ても|き|くに|もに|もあれ|はいえ)|など|の(?!ち)|[をにがは](?![ぁ-ん]))"
    r"|[。！？!?]\0(?:[はをのに]|が(?!、))[^ぁ-ん]"
)


def sentence_ends(text: str, language: str) -> list[int]:
    """In order, and without the end of the text."""
    if _ONE_SENTENCE.fullmatch(text):
        return []
    may_stray = '"' in text or "[" in text or "（" in text or _UNCLOSED.search(text)
    asides, strays = _brackets(text) if may_stray else (None, [])
    plain = _APOSTROPHE.sub("_", text) if "'" in text or "‘" in text else text
    if strays:
        letters = list(plain)
        for place in strays:  # One that opens stays with the words after it.
            letters[place] = "_" if text[place - 1].isspace() else " "
        plain = "".join(letters)
    ends = set(_usual_ends(plain, language))
    if missed := {*_missed_ends(text, ends)} - ends:
        asides = asides or _brackets(text)[0]
        ends.update(end for end in missed if not asides[end - 1])
    ends.discard(len(text))
    return sorted([end for end in ends if _SURE_END.match(text, end) or not _goes_on(text, end)])


def _brackets(text: str) -> tuple[bytearray, list[int]]:
    """Which characters are in brackets or quotes, and the marks with no partner, such as inches.

    Such a mark would be paired with a later one, and hide every end between the two.
    """
    asides, strays = bytearray(len(text)), []
    opened: dict[str, list[int]] = defaultdict(list)
    for match in _BRACKET.finditer(text):
        mark, place = match[0], match.start()
        if len(mark) > 1:
            asides[place : match.end() - 1] = b"\1" * (len(mark) - 1)
            continue
        waiting = opened[_OPENING[_CLOSING.index(mark)] if mark in _CLOSING else mark]
        if mark == '"' and _OPENS_QUOTE.match(text, place):
            strays += waiting
            waiting[:] = [place]
        elif mark in _OPENING or (mark == '"' and not waiting and text[place - 1].isspace()):
            waiting.append(place)
        elif waiting and place - waiting[-1] <= _LONGEST_ASIDE:
            start = waiting.pop()
            asides[start:place] = b"\1" * (place - start)
        elif mark == '"':
            strays += [*waiting, place]
            waiting.clear()
    return asides, strays + [place for mark in opened if mark in '(（["' for place in opened[mark]]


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


def _missed_ends(text: str, known: set[int]) -> Iterator[int]:
    """sentencex takes every lone letter for an initial, and 。 before a digit for no end."""
    if not text.isascii():
        yield from map(re.Match.end, _WIDE_STOP.finditer(text))
    for stop in _STOP.finditer(text):
        if stop.end() in known:
            continue
        before = max(stop.start() - _CONTEXT, 0), stop.start()
        is_capital = stop[1].isupper() and stop[2] != "."
        if (
            (is_capital and _OPENER.match(text, stop.end()))
            or ((is_capital or stop[1].isdigit()) and _LAST_WORD.search(text, *before))
            or (_NEW_CLAUSE.match(text, stop.end()) and _WHOLE_CLAUSE.search(text, *before))
        ):
            yield stop.end()


def _goes_on(text: str, end: int) -> bool:
    before, after = text[max(end - _CONTEXT, 0) : end], text[end : end + _CONTEXT]
    word = before.rstrip().removesuffix(".")
    if _LEADING.search(word[-8:]) or (after[0].isdigit() and _BEFORE_A_FIGURE.search(word[-8:])):
        return True
    is_plain = before.endswith(". ") and after[0].isupper()
    return not is_plain and bool(_GOES_ON.search(f"{before[-8:]}\0{after[:12]}"))
