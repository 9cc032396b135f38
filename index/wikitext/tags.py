"""Rewrites HTML tags as the wikitext or plain text that they amount to."""

import re

from wikitrail.index.wikitext.marks import BREAK, protect

_INLINE = (
    "a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark noinclude onlyinclude rb"
    " ruby s samp section small span strike strong sub sup tbody tfoot thead time tt u var wbr"
    " ref references nowiki math poem gallery pre source syntaxhighlight includeonly img"
)
# A bar would end a template's argument, so table markup is written as templates write it.
_OPENING_AND_CLOSING = {
    **dict.fromkeys(_INLINE.split(), ("", "")),
    **dict.fromkeys(("p", "blockquote", "hr", "ul", "ol", "dl"), ("\n\n", "\n\n")),
    **dict.fromkeys(("div", "center"), (BREAK, BREAK)),
    **dict.fromkeys(("li", "dd", "dt"), ("\n* ", "")),
    **{f"h{rank}": ("\n" + "=" * rank, "=" * rank + "\n") for rank in range(1, 7)},
    "br": (BREAK, BREAK),
    "q": ("“", "”"),
    "rt": ("(", ")"),
    "table": ("\n{{(!}}\n", "\n{{!)}}\n"),
    "caption": ("\n{{!}}+", ""),
    "tr": ("\n{{!}}-\n", ""),
    "td": ("\n{{!}} ", ""),
    "th": ("\n! ", ""),
}
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?=[\s/>])([^<>]*+)>")
_SUPERSCRIPT = re.compile(r"<sup\b[^<>]*+>([^<>]*+)</sup>")
_UNSEEN = re.compile(r"<span\b(?=[^<>]*?display: ?none)[^<>]*+>[^<>]*+</span>")
_RULE = re.compile(r"\n-{4,}")  # the same as <hr>
_SPAN = re.compile(r"(?:row|col)span ?= ?[\"']?\d+")
_EXPONENT = re.compile(r"[-+−–]?[\w.]+[-+−]?|[-+−]")
_NOT_EXPONENT = re.compile(r"|st|nd|rd|th|er|re|[eoa]|TM|[\W_]+(?<![-+−])|\[.*|†.*", re.DOTALL)
_LESS_THAN = protect("<")


def rewrite_tags(text: str) -> str:
    text = _RULE.sub("\n\n", _UNSEEN.sub("", text))
    text = _SUPERSCRIPT.sub(lambda found: superscript(found[1]), text)
    return _TAG.sub(_rewritten, text).replace("<", _LESS_THAN)


def superscript(text: str) -> str:
    """Write an exponent with a caret, since Unicode folding would turn 10⁶ into 106."""
    text = text.replace("''", "").strip()
    if _NOT_EXPONENT.fullmatch(text):
        return text
    return f"^{text}" if _EXPONENT.fullmatch(text) else f"^({text})"


def _rewritten(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if name not in _OPENING_AND_CLOSING:
        return tag[0]
    opening, closing = _OPENING_AND_CLOSING[name]
    if tag[1]:
        return closing
    if name in ("td", "th") and (spans := _SPAN.findall(tag[3])):
        return opening + " ".join(spans) + "{{!}}"
    return opening
