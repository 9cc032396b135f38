"""Write a small wiki of invented things, and questions that cross three or four of its pages.

python -m tests.benchmarks.invented_wiki FOLDER [--seed 1] [--hops 3] [--questions 20]

No model can know an answer, and every page links to several others. Build FOLDER/pages.xml, and
give FOLDER/questions.jsonl to `wikitrail eval`. Seed 0 is for tuning.
"""

import argparse
import json
import random
import re
from pathlib import Path
from xml.sax.saxutils import escape

_EACH_KIND = 25
_SYLLABLES = "bar cal dor el fen gar hal is jor kel lun mar nor os pel quin ras sel tor ul ven wyn"
_TITLES = {
    "person": "{} {}",
    "town": "{}",
    "firm": "{} Works",
    "river": "River {}",
    "school": "{} College",
    "novel": "The Tide at {}",
    "ship": "SS {}",
}
# A {relation:kind} is a link to another page; {relation:year} and {relation:count} are numbers.
_PAGES = {
    "person": "is a writer and engineer. Born in {birthplace:town}, they were educated at "
    "{school:school}. They later worked for {employer:firm}. They were a friend of "
    "{friend:person}, and retired to {home:town}.",
    "town": "is a market town with {population:count} inhabitants. It lies on the {river:river}, "
    "north of {neighbour:town}. Its mayor is {mayor:person}. The town is twinned with "
    "{twin:town}.",
    "firm": "is a manufacturer. It was founded by {founder:person} in {founded:year}. Its "
    "headquarters are in {seat:town}. Its chief rival is {rival:firm}.",
    "river": "is a river {length:count} metres long. It rises near {source:town}. It was first "
    "mapped by {mapper:person}, and gave its name to a prize at {prize:school}.",
    "school": "is a private college. It opened in {opened:year} with money from {donor:firm}. Its "
    "campus is in {campus:town}. The principal is {principal:person}.",
    "novel": "is a novel written by {author:person}. The story is set in {setting:town}. It was "
    "illustrated by {illustrator:person} and printed by {printer:firm}.",
    "ship": "is a steamship built by {builder:firm} in {built:year}. Her first captain was "
    "{captain:person}. She was wrecked off {wreck:town}, on a voyage from {port:town}.",
}
# For each relation, how a question refers to its end, and how it asks for it.
_WORDING = {
    "birthplace": ("the town where {} was born", "Where was {} born?"),
    "school": ("the college that educated {}", "At which college did {} study?"),
    "employer": ("the company that {} worked for", "Which company did {} work for?"),
    "river": ("the river on which {} lies", "Which river flows through {}?"),
    "mayor": ("the mayor of {}", "Who is the mayor of {}?"),
    "population": (None, "What is the population of {}?"),
    "founder": ("the founder of {}", "Who founded {}?"),
    "founded": (None, "In what year was {} founded?"),
    "seat": ("the town where {} has its headquarters", "Where are the headquarters of {}?"),
    "mapper": ("the person who first mapped {}", "Who first mapped {}?"),
    "opened": (None, "When did {} open?"),
    "principal": ("the principal of {}", "Who is the principal of {}?"),
    "author": ("the author of {}", None),
    "setting": ("the town in which {} is set", None),
    "illustrator": ("the illustrator of {}", None),
    "builder": ("the company that built {}", None),
    "captain": ("the first captain of {}", None),
}
_SLOT = re.compile(r"\{(\w+):(\w+)\}")


def invent(chance):
    """Each page's kind and facts, by its title."""
    syllables = _SYLLABLES.split()
    words = [(a + b + c).title() for a in syllables for b in syllables for c in ("", "a", "by")]
    chance.shuffle(words)
    titles = {
        kind: [form.format(words.pop(), words.pop()) for _ in range(_EACH_KIND)]
        for kind, form in _TITLES.items()
    }
    values = titles | {"year": range(1800, 1990), "count": range(2000, 90000)}
    return {
        title: (
            kind,
            {
                relation: str(chance.choice(values[other]))
                for relation, other in _SLOT.findall(_PAGES[kind])
            },
        )
        for kind in titles
        for title in titles[kind]
    }


def page_xml(title, wiki):
    kind, facts = wiki[title]
    shown = {name: f"[[{fact}]]" if fact in wiki else fact for name, fact in facts.items()}
    text = f"'''{title}''' " + _SLOT.sub(lambda slot: shown[slot[1]], _PAGES[kind])
    return (
        f"<page><title>{title}</title><ns>0</ns><revision><text>{escape(text)}</text>"
        "</revision></page>\n"
    )


def question(wiki, hops, chance):
    while True:
        path = [chance.choice(list(wiki))]
        wording = path[0]
        for hop in range(1, hops + 1):
            facts = wiki[path[-1]][1]
            forms = {r: _WORDING[r][hop == hops] for r in facts if r in _WORDING}
            usable = [r for r in forms if forms[r] and facts[r] not in path]
            if not usable:
                break
            relation = chance.choice(usable)
            wording = forms[relation].format(wording)
            path.append(facts[relation])
        else:
            return {"question": wording, "answer": path[-1], "gold_titles": path[:-1]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hops", type=int, default=3)
    parser.add_argument("--questions", type=int, default=20)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    wiki = invent(chance)
    options.folder.mkdir(parents=True, exist_ok=True)
    pages = "".join(page_xml(title, wiki) for title in wiki)
    (options.folder / "pages.xml").write_text(f'<mediawiki xml:lang="en">\n{pages}</mediawiki>\n')
    questions = (question(wiki, options.hops, chance) for _ in range(options.questions))
    (options.folder / "questions.jsonl").write_text(
        "".join(f"{json.dumps(q)}\n" for q in questions)
    )


if __name__ == "__main__":
    main()
