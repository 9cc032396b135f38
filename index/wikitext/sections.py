"""Cuts out the sections that hold notes, references, external links and navigation."""

import re

from wikitrail.index.wikitext.language import Language

_HEADING = re.compile(r"\n(=={1,5}+)([^\n]*)")


def remove_apparatus(text: str, language: Language) -> str:
    always, at_the_end = language.words["apparatus"], language.words["closing_apparatus"]
    kept: list[str] = []
    position = 0
    cut_rank = 0  # the rank of the section being cut, if one is
    for heading in _HEADING.finditer(text):
        rank = len(heading[1])
        if cut_rank and rank > cut_rank:
            continue
        title = heading[2].strip("=' \x04").lower()
        # "Sources" is a list of books after the notes, but may be a river's before them.
        is_cut = title in always or (title in at_the_end and cut_rank > 0)
        if not cut_rank:
            kept.append(text[position : heading.start()])
        position = heading.start()
        cut_rank = rank if is_cut else 0
    return "".join(kept) + ("" if cut_rank else text[position:])
