import pytest

from wikitrail.engine.agent.script import focus_of
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.wiki.form import Form


@pytest.mark.parametrize(
    ("question", "focus"),
    [
        ("Which Welsh poet taught at the school which Varn founded?", "Which Welsh"),
        ("In what year did the ship which Varn built sink?", "what year"),
        ("The ship, which Varn built, was named after which river?", "which river"),
        ("Varn's ferry carries how many cars?", "how many cars"),
        ("The town where Varn lived is known for what?", "known for what"),
        ("When did the man who built it die?", "When"),
        ("Which is older, Ulm or Tarby?", ""),
        ("Is Ulm the town which Varn founded?", ""),
    ],
)
def test_the_focus_is_what_is_asked_for(question, focus):
    found = focus_of(question, load_prompts("en").focus)
    assert found.startswith(focus)
    assert bool(found) == bool(focus)


@pytest.mark.parametrize(
    ("language", "question", "fitting", "unfitting"),
    [
        ("en", "Is Ulm a town?", "Yes", "a town"),
        ("en", "Which tower is taller Pell Spire or Arn Mast?", "Arn Mast", "300 m"),
        ("en", "Which is a port, Ulm, Esk, or Tarby?", "Tarby", "yes"),
        ("en", "Does Pell have 10 or more people?", "yes", "people"),
        ("en", "Who sang How Deep Is the Sea?", "Ada Loxley", "yes"),
        ("ja", "白瀬橋はいつできましたか？", "1952年3月", "青野町"),
        ("en", "The bridge opened when?", "May 1952", "Ulm"),
        ("en", "Where was her brother born?", "Ulm", "1889"),
        ("en", "In which city did she die?", "Ulm", "3 May 1931"),
        ("en", "Where did the song peak in the chart?", "3", "1952"),
        ("en", "The town where she died was founded in what year?", "1852", "Ulm"),
        ("ja", "早瀬灯子はどこで生まれましたか？", "青野町", "1850年"),
        ("en", "Which river is it on?", "Esk", "no"),
        ("ja", "白瀬橋は何年にできましたか？", "1952年", "青野町"),
    ],
)
def test_an_answer_must_have_the_form_asked_for(language, question, fitting, unfitting):
    form = Form(question, load_prompts(language))
    assert form.suits(fitting)
    assert not form.suits(unfitting)


@pytest.mark.parametrize(
    ("question", "answer", "trimmed"),
    [
        ("How many masts has Gull?", "three masts", "three"),
        ("How many people live in Ulm?", "2 million", "2 million"),
        ("In which county is Ulm?", "Arn County, Orvale", "Arn County"),
        ("Who built Gull?", "Norrin, Kest and Sons", "Norrin, Kest and Sons"),
    ],
)
def test_an_answer_loses_only_what_was_not_asked_for(question, answer, trimmed):
    assert Form(question, load_prompts("en")).trimmed(answer) == trimmed
