import random

import pytest

from wikitrail.engine.agent.actions import Action, action_grammar, parse_action

VERBS = ["Search", "Finish"]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (" Search[Mercury (planet)]", Action("Search", "Mercury (planet)")),
        ("Finish[ 2000年 ]", Action("Finish", "2000年")),
        ("Finish[cut short by the token lim", Action("Finish", "cut short by the token lim")),
        ("Lookup[not on offer]", None),
        ("Finish[ ]", None),
        ("Search[a] Finish[b]", None),
        ("", None),
    ],
)
def test_parsing(reply, expected):
    assert parse_action(reply, VERBS) == expected


def test_whatever_parses_survives_being_written_again():
    chance = random.Random(1)
    pieces = ["Search", "Finish[", "[", "]", " ", "a", "語", "\n", "("]
    replies = ("".join(chance.choices(pieces, k=chance.randint(0, 5))) for _ in range(5000))
    actions = [action for reply in replies if (action := parse_action(reply, VERBS))]
    assert len(actions) > 50
    assert all(parse_action(str(action), VERBS) == action for action in actions)


def test_a_repeat_is_known_in_any_spelling():
    assert Action("Search", "Émile Zola").repeats(Action("Search", '"émile  zola."'))
    assert not Action("Search", "C#").repeats(Action("Search", "C++"))
    assert not Action("Finish", "-5").repeats(Action("Finish", "5"))
    assert not Action("Search", "Zola").repeats(Action("Lookup", "Zola"))
    assert not Action("Search", "Mercury").repeats(Action("Search", "Mercury (planet)"))


def test_only_a_finish_that_a_reply_follows_may_end_its_line():
    ending = r'"]" "\n"?'
    assert ending in action_grammar(["Finish"], has_reply=True)
    assert ending not in action_grammar(["Search"], has_reply=True) + action_grammar(VERBS)
    assert parse_action(" Finish[Ulm]\n", VERBS) == Action("Finish", "Ulm")
