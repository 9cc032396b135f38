from dataclasses import replace

from tests.engine.results.replies import DECLINED, GROUNDED, LISTED
from wikitrail.engine.agent.steps import ReplySentence
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.results.as_json import result_json
from wikitrail.engine.results.reply import Line, Part, reply_lines


def test_sentences_have_their_marks_and_the_space_between():
    first = Part("Odile Varn designed it.", (1,), True, True)
    second = Part("It was first lit in 1871.", (1, 2), True, True)
    assert reply_lines(GROUNDED) == [Line((first, Part(" "), second))]


def test_a_list_has_an_item_a_line():
    items = [Line((Part(name, (1,), True, True),), True) for name in ("Ines Roe", "Bo Lund")]
    assert reply_lines(LISTED) == [Line((Part("Its keepers were:"),)), *items]


def test_a_sentence_is_not_found_inside_the_line_that_leads_to_it():
    sentences = (ReplySentence("Roe", (0,)), ReplySentence("Roe", (1,)))
    answer = replace(GROUNDED, reply="Two Roes kept it:\n- Roe\n- Roe", sentences=sentences)
    shown = [[(part.text, part.marks) for part in line.parts] for line in reply_lines(answer)]
    assert shown == [[("Two Roes kept it:", ())], [("Roe", (1,))], [("Roe", (2,))]]


def test_a_declined_reply_has_no_mark_and_no_guess():
    assert reply_lines(DECLINED) == [Line((Part("The library does not say."),))]
    assert reply_lines(replace(DECLINED, reply="")) == []


def test_an_answer_without_a_reply_shows_its_few_words():
    old = replace(GROUNDED, reply="", sentences=())
    assert reply_lines(old) == [Line((Part("Odile Varn", (1, 2), True, True),))]
    assert reply_lines(replace(old, grounded=False)) == [Line((Part("Odile Varn", (), True),))]
    assert reply_lines(replace(old, text=None)) == []


def test_json_has_the_reply_of_a_question_and_none_for_a_claim():
    record = result_json(LISTED)
    assert (record["reply"], record["declined"]) == (LISTED.reply, False)
    assert (record["question"], record["understood"]) == ("Who kept it?", "Who kept Tarn Light?")
    assert record["sentences"][1] == {"text": "Bo Lund", "citations": [0], "supported": True}
    assert result_json(DECLINED)["answer"] == "Zanzibar Quill"
    verdict = Verdict("SUPPORTS", True, (), (), "react", "finished", GROUNDED.usage)
    assert not {"reply", "sentences", "declined", "understood"} & set(result_json(verdict))
