"""An invented wiki of any size, with the statistics that make a real one slow to search.

Words follow Zipf's law over two million forms, of which the commonest are real English words in
their real order. Lengths are log-normal around a mean of 2 KB, and one page in 2,000 has 100 KB.
Links favour popular pages. There is a redirect for each article, and the commonest words and
phrases are titles.
"""

import collections
import gzip
import itertools
import json
import re

import numpy as np

from tests.benchmarks.measure import DATA

REAL_PAGES = DATA / "qa/hotpotqa-pages.jsonl.gz"
_FORMS = 2_000_000
_MEAN_WORDS = 315
_WORDS_A_SENTENCE = 20
_PAGES_A_BATCH = 2000


class GeneratedWiki:
    def __init__(self, articles):
        self._chance = np.random.default_rng(articles)
        with gzip.open(REAL_PAGES, "rt", encoding="utf-8") as file:
            pages = [json.loads(line) for line in file]
        real = re.findall(r"[A-Za-z]+|\d{4}", " ".join(page["text"] for page in pages))
        words = [word for word, _ in collections.Counter(real).most_common()]
        halves = self._chance.integers(1000, len(words), (_FORMS - len(words), 2))
        words += [words[a][:4] + words[b][-4:].lower() for a, b in halves.tolist()]
        self._words = np.array(words, dtype=object)
        ranks = np.arange(1, _FORMS + 1)
        # Real text falls off more steeply beyond its core vocabulary.
        shares = 1 / (ranks + 1.0) / (1 + ranks / 20_000) ** 0.8
        self._cumulative = np.cumsum(shares / shares.sum())
        pairs = collections.Counter(itertools.pairwise(real)).most_common(articles // 100)
        common = words[: articles // 30] + [" ".join(pair) for pair, _ in pairs]
        taken = {page["title"].casefold() for page in pages}
        self.titles = self._new_titles(articles, taken, common)
        self.redirects = self._new_titles(articles, taken, [])

    def _new_titles(self, count, taken, candidates):
        titles = []
        while len(titles) < count:
            for candidate in candidates:
                if candidate.casefold() not in taken:
                    taken.add(candidate.casefold())
                    titles.append(candidate.title())
            ranks = np.exp(self._chance.uniform(np.log(50), np.log(_FORMS), (count // 4, 4)))
            lengths = self._chance.choice([1, 2, 3, 4], len(ranks), p=[0.15, 0.45, 0.25, 0.15])
            rows = self._words[ranks.astype(int)].tolist()
            candidates = [" ".join(row[:length]) for row, length in zip(rows, lengths, strict=True)]
        return titles[:count]

    def write(self, path):
        with path.open("w", encoding="utf-8") as file:
            file.write('<mediawiki xml:lang="en">\n')
            for first in range(0, len(self.titles), _PAGES_A_BATCH):
                file.writelines(self._pages(first, self.titles[first : first + _PAGES_A_BATCH]))
            file.write("</mediawiki>\n")

    def _pages(self, first, titles):
        chance = self._chance
        lengths = chance.lognormal(np.log(_MEAN_WORDS) - 0.5, 1.0, len(titles)).astype(int) + 5
        lengths[chance.integers(len(titles))] = 16_000
        words = self._words[np.searchsorted(self._cumulative, chance.random(lengths.sum()))]
        targets = (len(self.titles) * chance.random(len(words[7::40])) ** 3).astype(int)
        words[7::40] = [f"[[{self.titles[target]}]]" for target in targets.tolist()]
        words[_WORDS_A_SENTENCE - 1 :: _WORDS_A_SENTENCE] += "."
        starts = words[::_WORDS_A_SENTENCE]
        words[::_WORDS_A_SENTENCE] = [word.capitalize() for word in starts]
        words[99::100] += "\n"
        words[399::400] += "== Later years ==\n"
        for number, (title, body) in enumerate(
            zip(titles, np.split(words, np.cumsum(lengths)[:-1]), strict=True), first
        ):
            text = " ".join(body.tolist()).replace("\n ", "\n\n")
            yield _page(2 * number + 1, title, f"'''{title}''' is {text}")
            redirect = f'<redirect title="{title}"/>'
            yield _page(2 * number + 2, self.redirects[number], f"#REDIRECT [[{title}]]", redirect)


def _page(number, title, text, redirect=""):
    return (
        f"<page><title>{title}</title><ns>0</ns><id>{number}</id>{redirect}<revision>"
        f"<id>{number}</id><timestamp>2026-01-01T00:00:00Z</timestamp><text>{text}</text>"
        "</revision></page>\n"
    )
