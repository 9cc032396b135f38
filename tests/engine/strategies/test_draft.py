import pytest

from wikitrail.engine.agent.steps import Citation
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.strategies.draft import assembled, parts_of, shortened

ONE, TWO = Citation("A", None, "One.", 0), Citation("B", None, "Two.", 0)


def parts(reply, language="en", is_cut=False):
    return parts_of(reply, language, load_prompts(language).assent, is_cut=is_cut)


@pytest.mark.parametrize(
    ("reply", "statements"),
    [
        ("Dr. Roe led the U.S. team. It won.", ["Dr. Roe led the U.S. team.", "It won."]),
        ("It was **Ana Roe**.", ["It was Ana Roe."]),
        ("It is wet. It is old. It is wet.", ["It is wet.", "It is old."]),
        ("No, it did not land. It flew by.", ["it did not land.", "It flew by."]),
        ("Nobody landed.", ["Nobody landed."]),
        ("Its crew were:\n- Roe\n* Lund", ["Its crew include Roe.", "Its crew include Lund."]),
        ("It went so:\n1. It rose.\n2) It fell.", ["It went so: It rose.", "It went so: It fell."]),
        ("It had a crew.\n- Roe", ["It had a crew.", "Roe"]),
        (" \n", []),
        ("It is wet. What did she play?", ["It is wet."]),
        ("Its crew were:\n- \n- Roe", ["Its crew include Roe."]),
    ],
)
def test_what_a_reply_asserts(reply, statements):
    assert [part.statement for part in parts(reply)] == statements


@pytest.mark.parametrize(
    ("reply", "text", "statement"),
    [
        ("Yes, he met Roe, who led it.", "Yes, he met Roe.", "he met Roe."),
        ("It is 8 m long (26 ft).", "It is 8 m long.", "It is 8 m long."),
        ("Its crew were:\n- Roe, the pilot", "Roe", "Its crew include Roe."),
    ],
)
def test_an_afterthought_can_be_cut(reply, text, statement):
    (part,) = parts(reply)
    assert shortened(part, load_prompts("en").afterthought)[:2] == (text, statement)


@pytest.mark.parametrize("reply", ["Roe, who led it, was born here.", "In 1969, it landed."])
def test_no_cut_leaves_half_a_sentence(reply):
    (part,) = parts(reply)
    assert shortened(part, load_prompts("en").afterthought) is None


def test_a_reply_that_was_cut_short_loses_its_unfinished_end():
    assert [part.text for part in parts("It is wet. It is", is_cut=True)] == ["It is wet."]
    assert len(parts("It is wet. It is old.", is_cut=True)) == 2
    assert len(parts("It is wet. It is old")) == 2


def test_sentences_are_limited_to_five_and_a_list_is_not():
    assert len(parts(" ".join(f"It has {count} bells." for count in range(9)))) == 5
    assert len(parts("\n".join(f"- Bell {count}" for count in range(9)))) == 9


@pytest.mark.parametrize(
    ("reply", "language"),
    [
        ("Yes, it is wet. It is old.", "en"),
        ("It flew. Its crew were:\n- Roe\n- Lund\nIt came back.", "en"),
        ("Men:\n- Lund\nWomen:\n- Roe", "en"),
        ("- Roe\n- Lund", "en"),
        ("はい、橋です。森川が設計しました。", "ja"),
    ],
)
def test_a_reply_that_is_all_borne_out_reads_as_it_was_written(reply, language):
    text, sentences, _ = assembled(dict.fromkeys(parts(reply, language), (ONE,)))
    assert text == reply
    assert len(sentences) > 1 and all(each.text in reply for each in sentences)


def test_a_list_keeps_its_lead_without_its_first_item_and_loses_it_with_the_last():
    flew, _, lund = parts("It flew. Its crew were:\n- Roe\n- Lund")
    assert assembled({flew: [ONE], lund: [ONE]})[0] == "It flew. Its crew were:\n- Lund"
    assert assembled({flew: [ONE]})[0] == "It flew."


def test_a_source_is_numbered_once_in_the_order_of_its_use():
    wet, old = parts("It is wet. It is old.")
    _, sentences, citations = assembled({wet: [TWO], old: [ONE, TWO]})
    assert (citations, [each.citations for each in sentences]) == ((TWO, ONE), [(0,), (1, 0)])
