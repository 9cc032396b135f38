from functools import cache

from wikitrail.index.wikitext.extractor import Extractor

NAMESPACES = {
    "ja": {6: "ファイル", 10: "Template", 14: "Category"},
    "uk": {4: "Вікіпедія", 6: "Файл", 10: "Шаблон", 14: "Категорія"},
}


@cache
def extractor(language="en"):
    return Extractor(language, NAMESPACES.get(language, {}))


def blocks_of(wikitext, language="en"):
    return extractor(language).extract(wikitext, "Tarnwick").blocks


def text_of(wikitext, language="en"):
    return "\n".join(block.text for block in blocks_of(wikitext, language))
