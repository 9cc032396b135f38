"""Marks links to articles, and removes files, categories and links to other sites."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import (
    BREAK,
    CAPTION,
    FIELD,
    LABEL_END,
    LINK_END,
    LINK_LABEL,
    LINK_START,
    protect,
    restore,
    without_links,
)

_TRAIL = "([a-zß-öø-ÿā-žά-ώа-џґ]*+)"  # the "s" of [[windmill]]s
# Nine links in ten need no more thought than this.
_SIMPLE = re.compile(
    r"\[\[(?! )([^\[\]{}|:#_%!\x00-\x1f\ufdd0-\ufdef]++)(?<! )"
    r"(?:\|(?! )([^\[\]|!\x00-\x1f]++)(?<! ))?\]\]" + _TRAIL
)
_INNERMOST = re.compile(
    # An atomic group, since before Python 3.11.5 a group's possessive repeat mismatches.
    r"\[\[([^\[\]|\n]*+)(?:\|((?>(?:[^\[\]]++|\[(?!\[)|\](?!\]))*)))?\]\]" + _TRAIL
)
_EXTERNAL = re.compile(
    r"\[(?:https?:|ftp:|mailto:|irc:|news:|(?=//))[^\s\[\]\x01]++ *+([^\[\]\n]*+)\]"
)
_PICTURE_OPTION = re.compile(
    r"\d*+ ?x?\d*+ ?(?:px|пкс)|[^\s=\x01]++ ?=.*|upright[ \d.]*", re.DOTALL
)
_LINE_MARKS = re.compile(f"[\n{FIELD}{CAPTION}]")
_NOT_IN_TITLES = re.compile(r"[\x00-\x1f{}\[\]<>|]")
_FILE, _CATEGORY = 6, 14
_DEEPEST = 3  # a link, in a caption, in a caption


class LinkMarker:
    def __init__(self, language: Language, namespaces: Mapping[int, str]) -> None:
        def names(key: str, *numbers: int) -> frozenset[str]:
            local = (namespaces[number].lower() for number in numbers if namespaces.get(number))
            return language.words[key].union(local)

        self._files = names("file_prefixes", _FILE)
        self._categories = names("category_prefixes", _CATEGORY)
        self._elsewhere = names("other_prefixes", *namespaces) | self._files | self._categories
        self._framed = language.words["framed_picture"]
        self._options = language.words["picture_options"] | self._framed
        self._languages = language.words["wiki_languages"]

    def mark(self, text: str) -> str:
        pieces = _SIMPLE.split(text)
        pieces[1::4] = [
            f"{LINK_START}{target}{LINK_LABEL}{label or target}{trail}{LINK_END}"
            for target, label, trail in zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True)
        ]
        del pieces[2::4]
        del pieces[2::3]
        text = _EXTERNAL.sub(lambda found: found[1], "".join(pieces))
        for _ in range(_DEEPEST):
            text, count = _INNERMOST.subn(self._link, text)
            if not count or "[[" not in text:
                break
        return text.replace("[[", "").replace("]]", "")

    def _link(self, found: re.Match[str]) -> str:
        written, label, trail = found[1].strip(), found[2] or "", found[3]
        prefix, colon, rest = written.lstrip(": ").partition(":")
        prefix = prefix.replace("_", " ").strip().lower() if colon else ""
        if not written.startswith(":"):
            if prefix in self._files:
                at_line_start = found.string[max(found.start() - 1, 0) : found.start()] in "\n]"
                return (self._caption(label) if at_line_start else "") + trail
            if prefix in self._categories or prefix in self._languages:
                return trail
        is_foreign = prefix in self._elsewhere or prefix in self._languages
        label = label or (rest if is_foreign else written.lstrip(": "))
        label = _in_one_line(without_links(label)).replace(BREAK, " ") + trail
        label = label.replace("|", protect("|")).replace("!", protect("!"))  # no table may cut it
        target = split_target(restore(written))[0]
        if is_foreign or not target or not label.strip() or _NOT_IN_TITLES.search(target):
            return label
        before = " " if label[0].isspace() else ""
        after = " " if label[-1].isspace() else ""
        return f"{before}{LINK_START}{protect(target)}{LINK_LABEL}{label.strip()}{LINK_END}{after}"

    def _caption(self, options: str) -> str:
        parts = [part.strip() for part in options.split("|")]
        if any(part.lower() in self._framed for part in parts):
            for part in reversed(parts):
                if (
                    part
                    and part.lower() not in self._options
                    and not _PICTURE_OPTION.fullmatch(part)
                ):
                    return "\n" + CAPTION + _in_one_line(part) + "\n"
        return ""


def _in_one_line(text: str) -> str:
    return _LINE_MARKS.sub(" ", text).replace(LABEL_END, ": ")


def split_target(written: str) -> tuple[str, str | None]:
    """The title and the fragment of a link's target, as the wiki would read them."""
    title, _, fragment = " ".join(unquote(written).replace("_", " ").split()).partition("#")
    return title.lstrip(": ").rstrip(), fragment.strip() or None
