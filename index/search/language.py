"""What search knows of a language, read from languages.toml."""

import functools
import re
import tomllib
from collections.abc import Mapping
from importlib import resources
from typing import NamedTuple

from wikitrail.index.text.analysis import Analyzer, base_language

_NEVER = "(?!)"


class PlaceRules(NamedTuple):
    asking: re.Pattern[str]
    label: re.Pattern[str]
    filler: re.Pattern[str]
    relation: re.Pattern[str]


class SearchRules(NamedTuple):
    question_words: re.Pattern[str]
    kin: Mapping[str, list[str]]
    places: PlaceRules


@functools.cache
def search_rules(code: str) -> SearchRules:
    source = resources.files(__package__).joinpath("languages.toml")
    known = tomllib.loads(source.read_text(encoding="utf-8")).get(base_language(code), {})
    analyzer = Analyzer(code)
    families = [
        [analyzer.query_terms(word)[0] for word in family.split()]
        for family in known.get("families", ())
    ]
    places = known.get("places", {})
    return SearchRules(
        re.compile(known.get("question_words", _NEVER)),
        {term: family for family in families for term in family},
        PlaceRules(*(re.compile(places.get(name, _NEVER)) for name in PlaceRules._fields)),
    )
