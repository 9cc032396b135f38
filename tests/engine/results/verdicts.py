"""Verdicts and a reviewed draft, made up for whatever shows or keeps them."""

from dataclasses import replace

from tests.engine.results.replies import DESIGN, LIT, SOURCE
from wikitrail.engine.agent.steps import Usage, told
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.claims.marking import mark
from wikitrail.engine.claims.verdict import Correction, Verdict
from wikitrail.engine.lists.item import Item, Place
from wikitrail.engine.results.history.saved import SavedCheck
from wikitrail.index.documents.formats import parse_document


def verdict(label, claim="", citations=(LIT,), confidence=0.95, **fields):
    run = tuple(citations), (told("Found.", tuple(citations)),), "react", "finished", Usage()
    is_grounded = label != "NOT ENOUGH INFO"
    return Verdict(label, is_grounded, *run, confidence=confidence, question=claim, **fields)


def reviewed_check(note="Ask Ines.", edit="Varn drew it.", right="1871", source=SOURCE):
    """Its claims are corrected, disputed, overruled with a note, and edited."""
    claims = {
        "It was lit in 1817.": verdict("REFUTES", correction=Correction("1817", right)),
        "It is tall.": verdict("NOT ENOUGH INFO", citations=(LIT, DESIGN), disputed=True),
        "Roe kept it.": verdict("REFUTES", correction=Correction("Roe", "Lund")),
        "Lund drew it.": verdict("REFUTES", citations=(DESIGN,)),
    }
    text = " ".join(claims)
    spans = [(text.index(claim), text.index(claim) + len(claim)) for claim in claims]
    items = [
        Item(number, claim, place=Place(claim, *span), result=replace(result, question=claim))
        for number, ((claim, result), span) in enumerate(zip(claims.items(), spans, strict=True), 1)
    ]
    items[2] = items[2].reviewed("SUPPORTS", note)
    items[3] = items[3].edited(edit).settled(verdict("SUPPORTS", edit))
    marked = mark(parse_document(text.encode(), "draft.txt"), spans)
    return SavedCheck("a", source, Checklist("draft.txt", items, marked))
