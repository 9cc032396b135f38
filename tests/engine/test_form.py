import pytest

from wikitrail.engine.prompts import focus_of, load_prompts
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
        ("Is Ulm a town?", ""),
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
        ("en", "The bridge opened when?", "May 1952", "Ulm"),
        ("en", "Which river is it on?", "Esk", "no"),
        ("ja", "白瀬橋は何年にできましたか？", "1952年", "青野町"),
    ],
)
def test_an_answer_must_have_the_form_asked_for(language, question, fitting, unfitting):
    form = Form(question, load_prompts(language))
    assert form.suits(fitting)
    assert not form.suits(unfitting)
