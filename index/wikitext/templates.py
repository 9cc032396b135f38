"""Finds the rule for each template on a page, and applies it."""

import re
from collections.abc import Callable, Mapping
from fnmatch import translate
from functools import lru_cache, partial

from wikitrail.index.wikitext import dates, figures, measurements, money, phrases
from wikitrail.index.wikitext.calls import Call, expand_calls
from wikitrail.index.wikitext.fields import Fields
from wikitrail.index.wikitext.formats import Format
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import BREAK, FIELD, HOLE, protect
from wikitrail.index.wikitext.unknown import Place, show_unknown

Rule = Callable[[Call], str]

_READERS: Mapping[str, Callable[[Call, Language], str]] = {
    "@as_of": dates.as_of,
    "@coordinates": figures.coordinates,
    "@date": dates.date,
    "@day_first_date": dates.day_first_date,
    "@death_date": dates.death_date,
    "@monthly": figures.monthly,
    "@fraction": figures.fraction,
    "@measurement": measurements.measurement,
    "@named_measurement": measurements.named_measurement,
    "@money": money.money,
    "@money_in": money.money_in,
    "@price": money.price,
    "@named_units": figures.named_units,
    "@number": figures.number,
    "@value": figures.value,
    "@country": phrases.country,
    "@exponent": phrases.exponent,
    "@foreign_link": phrases.foreign_link,
    "@formula": phrases.formula,
    "@in_language": phrases.in_language,
    "@glossed": phrases.glossed,
    "@grid": phrases.grid,
    "@if_equal": phrases.if_equal,
    "@if_given": phrases.if_given,
    "@joined": phrases.joined,
    "@list": phrases.listed,
    "@music": phrases.music,
    "@person_link": phrases.person_link,
    "@spaced": phrases.spaced,
}
_CONSTANTS = {
    "@nothing": "",
    "@break": BREAK,
    "@computed": HOLE,
    "@table_start": "{|",
    "@table_end": "|}",
}
_TEMPLATE_NAMESPACE = 10
_LONGEST_NAME = 255
# A citation that is an item of a list, and no note, names a work of the page's subject.
_LISTED_WORK = re.compile(r"(?:(?<=\n[*#])|(?<=\n[*#] ))\{\{[Cc]it(?:e (?:book|journal)|ation) *\|")
_WORK = Format("<{title}>< ({year|date})>")
_REST_OF_LINE = re.compile(r" *+(?:\n|\{\{|\Z)")


class Templates:
    def __init__(self, language: Language, namespaces: Mapping[int, str]) -> None:
        self._language = language
        self._fields = Fields(language)
        local_prefix = namespaces.get(_TEMPLATE_NAMESPACE, "template").lower()
        self._prefixes = {"template", "subst", "safesubst", local_prefix}
        patterns = (name for name in language.templates if "*" in name or "?" in name)
        # The longest pattern is the most exact, so it is tried first.
        self._patterns = sorted(patterns, key=len, reverse=True)
        self._any_pattern = re.compile("|".join(f"({translate(name)})" for name in self._patterns))
        self._rule = lru_cache(maxsize=50_000)(self._find_rule)

    def expand(self, title: str, page: str, start: int, end: int) -> str:
        """What the outermost template at `page[start:end]` shows."""
        name = page[start + 2 : end - 2].partition("|")[0]
        if _LISTED_WORK.match(page, start):
            show = partial(self._show_work, title)
        elif "{" not in name and isinstance(rule := self._rule(name.strip()[:_LONGEST_NAME]), str):
            return rule
        else:
            show = partial(self._show, title, _place(page, start, end))
        shown = expand_calls(page[start:end], show)
        shown = shown.replace(FIELD, "\n" + FIELD)  # a wrapper may have trimmed the line break
        # The tokenizer leaves as text what it cannot read as a template.
        return "" if shown.startswith("{{") else shown.replace("{{", "").replace("}}", "")

    def _show(self, title: str, place: Place, call: Call) -> str:
        if call.name in self._language.words["page_name"]:
            return protect(title)
        rule = self._rule(call.name[:_LONGEST_NAME])
        if rule is None:
            place = "inline" if call.is_nested else place
            return show_unknown(call, place, self._language, self._fields)
        return rule if isinstance(rule, str) else rule(call)

    def _show_work(self, title: str, call: Call) -> str:
        return self._show(title, "inline", call) if call.is_nested else _WORK(call)

    def _find_rule(self, written: str) -> Rule | str | None:
        """A function of the call, the text itself where that never varies, or None if unknown."""
        name = " ".join(written.replace("_", " ").lower().split())
        prefix, colon, rest = name.partition(":")
        if colon and prefix.strip() in self._prefixes:
            name = rest.strip()
        elif colon:
            rule = self._compiled(self._notation(prefix + colon) or "@nothing")
            return rule if isinstance(rule, str) else lambda call: rule(_as_function(call))
        if written in self._language.countries:
            return None
        notation = self._notation(name)
        return None if notation is None else self._compiled(notation)

    def _notation(self, name: str) -> str | None:
        if name not in self._language.templates:
            found = self._any_pattern.match(name)
            if not found or not found.lastindex:
                return None
            name = self._patterns[found.lastindex - 1]
        return self._language.templates[name]

    def _compiled(self, notation: str) -> Rule | str:
        if notation in _CONSTANTS:
            return _CONSTANTS[notation]
        if notation == "@fields":
            return self._fields.lines
        if notation == "@row":
            return self._fields.row
        if notation == "@entry":
            return lambda call: self._fields.in_a_line(call) if "name" in call.arguments else ""
        if notation.startswith("@"):
            reader = _READERS[notation]
            return lambda call: reader(call, self._language)
        rule = Format(notation)
        return rule if "{" in notation else rule(Call("", {}, is_nested=False))


def _as_function(call: Call) -> Call:
    """In `{{formatnum:1234|R}}`, the first argument comes after the colon."""
    name, _, first = call.name.partition(":")
    values = [first.strip(), *(v for key, v in call.arguments.items() if key.isdigit())]
    return Call(name, {str(n): value for n, value in enumerate(values, 1)}, call.is_nested)


def _place(page: str, start: int, end: int) -> Place:
    before = page[max(start - 3, 0) : start]
    if before.rstrip(" ").endswith("\n") or (before.endswith("}}") and "\n" in page[start:end]):
        return "alone" if _REST_OF_LINE.match(page, end) else "line start"
    if before.endswith(".") or (before.endswith("。") and page[end : end + 1] == "\n"):
        return "after a sentence"
    return "inline"
