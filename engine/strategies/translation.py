"""A question in Japanese over an English library, or the other way round."""

import re

from wikitrail.engine.agent.actions import FINISH, parse_action
from wikitrail.engine.agent.steps import Step
from wikitrail.engine.agent.trail import Running, Trail
from wikitrail.engine.agent.transcript import Transcript
from wikitrail.engine.prompts import load_prompts
from wikitrail.index.text.analysis import base_language, is_unspaced

_TRANSLATION_TOKENS = 200
_HIRAGANA = re.compile("[\u3041-\u3096]")
_LATIN_WORD = re.compile("[A-Za-z]+")
# Fewer may be a name, which Japanese pages also write in Latin letters.
_LEAST_ENGLISH_WORDS = 3


def foreign_language(question: str, library_language: str) -> str | None:
    """The question's language, if it is plainly the other one of English and Japanese."""
    library_language, words = base_language(library_language), len(_LATIN_WORD.findall(question))
    if library_language == "ja" and words >= _LEAST_ENGLISH_WORDS and not is_unspaced(question):
        return "en"
    # An English question may quote a Japanese word; a Japanese one has particles throughout.
    if library_language == "en" and 0 < len(_HIRAGANA.findall(question)) >= words / 2:
        return "ja"
    return None


def translate(text: str, language: str, trail: Trail) -> Running[str]:
    """The model's translation, shown as its thought. If it gives none, the text as it was."""
    if given := trail.take("thought"):
        yield trail.note(given)
        return given.text
    transcript = Transcript(load_prompts(language).scripts["translate"], text)
    request = transcript.action_request(None, [FINISH], _TRANSLATION_TOKENS)
    reply = yield from trail.write(request, None)
    action = parse_action(reply.text, [FINISH])
    if action is None:
        return text
    yield trail.note(Step("thought", action.argument, "model"))
    return action.argument
