"""A follow-up question, such as "and where was he born?", as one that stands alone."""

import re
from functools import partial

from wikitrail.engine.agent.steps import Answer
from wikitrail.engine.claims.grammar import Grammar, grammar_of
from wikitrail.engine.claims.referents import ATTRIBUTE, Referents
from wikitrail.index.library.protocol import Library
from wikitrail.index.text.analysis import without_qualifier

_JOINING = re.compile(
    r"(?i)^(?:(?:and|but|so|then|also|ok(?:ay)?)\b,?\s+|(?:では|じゃあ|それで|そして)、?)+"
)
_ABOUT_ANOTHER = re.compile(r"(?i)^(?:what|how) about (.+?)\W*$|^(.+?)は(?:どう(?:ですか)?)?[?？]$")
_THERE = re.compile(r"(?i)(?<!\bis )(?<!\bare )(?<!\bwas )(?<!\bwere )\bthere(?=\W*$| in \d)")
_KIND = re.compile(r"\b(?:that|this|the) ([a-z]{3,})(?=\W*$| [a-z]+ed\W*$)")
# "It" that stands for nothing, and a word that points into the question's own first clause.
_SELF_CONTAINED = re.compile(
    r"(?i)\bit (?:\w+ )?(?:that|to [a-z])|\bit (?:takes?|from|rain|snow)\b"
    r"|^\w+ (?:(?!(?:he|she|it|they|his|her|its) )\w+ ){2,}(?:and|when|if|after|before) "
    r"(?:\w+ ){0,2}(?:he|she|it|they|his|her|its)\b"
)
_QUESTION_WORD = re.compile(
    r"^(?:Wh[a-z]+|How|Is|Are|Was|Were|Do|Does|Did|Has|Have|Had|Can|In|On|At|Since|From|The|Name)\b"
)
_BARE_QUESTION = re.compile("(?:どこ|いつ|何|なぜ|どんな|誰)[^はがを]*$")
_LONGEST_NAME = 60


def standing_alone(question: str, before: Answer, library: Library) -> str:
    """The question as it is, unless it points back. Only names from `before` are put in."""
    grammar, referents = grammar_of(question), Referents(library)
    text = _JOINING.sub("", question) or question
    earlier, named = (
        referents.names(f" {_QUESTION_WORD.sub('', each)}", grammar)
        for each in (before.question, text)
    )
    if (another := _another(text, named, is_joined=text != question)) and earlier:
        likeness = partial(referents.likeness, another, grammar=grammar)
        return before.question.replace(max(earlier, key=likeness), another)
    if _SELF_CONTAINED.search(text):
        return question
    cited = [without_qualifier(citation.title) for citation in reversed(before.citations)]
    answer = before.text or ""
    is_name = grammar.name.fullmatch(answer.removeprefix("the ")) and not answer[:1].isdecimal()
    names = [*([answer] if is_name and len(answer) <= _LONGEST_NAME else []), *cited, *earlier]
    referents.note_names([name for name in names if name.lower() not in ("yes", "no")], grammar)
    first_name = min(map(text.index, named), default=len(text))
    resolved = _resolved(text, first_name, grammar, referents)
    if resolved is None and grammar.language == "ja" and not named and names:
        if ATTRIBUTE.fullmatch(grammar.subject(text)):
            resolved = f"{names[0]}の{text}"
        elif _BARE_QUESTION.match(text):
            resolved = f"{names[0]}は{text}"
    return question if resolved is None else resolved[:1].upper() + resolved[1:]


def _another(text: str, named: list[str], *, is_joined: bool) -> str | None:
    """The name in "what about X?" or in "and X?"."""
    match = _ABOUT_ANOTHER.match(text)
    name = (match[1] or match[2]) if match else text.rstrip("?？ ") if is_joined else ""
    is_english_name = name[:1].isupper() and not grammar_of(name).has_verb(f"x {name}")
    return name if name in named or is_english_name else None


def _resolved(text: str, end: int, grammar: Grammar, referents: Referents) -> str | None:
    """A word that comes after a name of the question's own may mean that one."""
    if (
        (match := grammar.reference.search(text))
        and match.start() < end
        and (not match["kind"] or grammar.language == "ja")
    ):
        kind = str(match.lastgroup)
        if name := referents.name_for(kind, match[kind]):
            possessive = "'s" if grammar.possessive.match(text[match.start() :]) else ""
            return f"{text[: match.start()]}{name}{possessive}{text[match.end() :]}"
    for pattern, kind, lead in ((_THERE, "thing", "in "), (_KIND, "kind", "")):
        match = pattern.search(text)
        word = match[match.lastindex or 0] if match else ""
        if match and match.start() < end and (name := referents.name_for(kind, word)):
            return f"{text[: match.start()]}{lead}{name}{text[match.end() :]}"
    return None
