import random

import pytest

from wikitrail.engine.wiki.numbers.agreement import compare
from wikitrail.engine.wiki.numbers.quantities import quantities

LIFE = "Bo Lund (14 March 1879 – 18 April 1955) was a mayor."
LIFE_JA = (
    "大原一（おおはら はじめ、1867年2月9日〈慶応3年1月5日〉 - 1916年〈大正5年〉12月9日）は、画家。"
)


@pytest.mark.parametrize(
    ("claim", "sentence", "agreement"),
    [
        ("It is one of the oldest.", "It opened in 1947.", "none"),
        ("It opened in 1974.", "It opened in 1947.", "differs"),
        ("It has between 2 and 3 million people.", "It has 40,000 people.", "differs"),
        ("It has 2 million people.", "It has 2 to 3 million people.", "same"),
        ("It costs 900 dollars.", "It costs 900 to 3 million dollars.", "same"),
        ("人口は2万人。", "人口は2〜3万人。", "same"),
        ("It opened in 1850.", "It opened after 1850.", "differs"),
        ("It has 500 rooms.", "It has fewer than 500 rooms.", "differs"),
        ("It has 500 rooms.", "It has over 500 rooms.", "same"),
        ("He served until 2002.", "He served 1998–02.", "same"),
        ("It has 2,500 rooms.", "It has two thousand five hundred rooms.", "same"),
        ("It has 2,000 rooms.", "It has two thousand rooms.", "same"),
        ("It was the 30th.", "It was the thirtieth.", "same"),
        ("The rate is 5%.", "The rate is 5 per cent.", "same"),
        ("The rate is 5%.", "The rate is 5 per 1,000 people.", "absent"),
        ("The rate is 7 per thousand.", "The rate is 5 per 1,000 people.", "differs"),
        ("It opened on May 3rd, 1947.", "It opened on 3 May 1947.", "same"),
        ("It opened on 3 May 1947.", "Opened: 1947-05-03", "same"),
        ("It opened on 4 May 1947.", "It opened on May 3, 1947.", "differs"),
        ("It opened in June 1947.", "It opened on 3 May 1947.", "differs"),
        ("It opened on 3 May 1947.", "It opened in 1947.", "absent"),
        ("It opened in the 1940s.", "It opened in 1947.", "same"),
        ("It opened in the 19th century.", "It opened in 1947.", "differs"),
        ("It opened before 1950.", "It opened in 1947.", "same"),
        ("It opened after 1947.", "It opened in 1947.", "differs"),
        ("It is 3776 metres high.", "It is 3,776 m (12,388 ft) high.", "same"),
        ("It is 3,776 feet high.", "It is 3,776 m (12,388 ft) high.", "differs"),
        ("It is 3,776 m high.", "It is 3,776.24 m high.", "same"),
        ("It is 3,767 m high.", "It is 3,776 m high.", "differs"),
        ("It is about 3,800 m high.", "It is 3,776 m high.", "same"),
        ("It has 2.1 million people.", "It has 2,102,650 people.", "same"),
        ("It has 2.1 million people.", "population: 2,102,650", "same"),
        ("It has 2.2 million people.", "population: 2,102,650", "absent"),
        ("It has over 2 million visitors.", "population: 2,102,650", "absent"),
        ("It has 21 million people.", "It has 2.1 million people.", "differs"),
        ("It sold fewer than 900 copies.", "It sold over 900 copies.", "differs"),
        ("It has twenty-one rooms.", "It has 21 rooms.", "same"),
        ("It is the third album.", "It is their 2nd album.", "differs"),
        ("It has 40 rooms.", "It opened in 1947.", "absent"),
        ("1947年6月に開いた。", "1947年（昭和22年）5月3日に開いた。", "differs"),
        ("He was born in 1955.", LIFE, "differs"),
        ("He was born in 1900.", LIFE, "differs"),
        ("He was born on 18 March 1879.", LIFE, "differs"),
        ("He was born in the 1800s.", LIFE, "same"),
        ("He died in 1879.", LIFE, "differs"),
        ("He died in April 1955.", LIFE, "same"),
        ("1916年に生まれた。", LIFE_JA, "differs"),
        ("1916年に死去した。", LIFE_JA, "same"),
        ("1867年2月9日に生まれた。", LIFE_JA, "same"),
        ("It has 90 million people.", "It has more than 2 million people.", "absent"),
        ("It reached 89 °C.", "It reached −89 °C.", "differs"),
        ("It boils at 100 °F.", "It boils at 100 degrees Celsius.", "absent"),
        ("It fell in 44 AD.", "It fell in 44 BC.", "differs"),
        ("It covers 5 square miles.", "It covers 5 km2.", "absent"),
        ("It has no more than 5 moons.", "It has 20 moons.", "differs"),
        ("It has between 5 and 10 moons.", "It has 7 moons.", "same"),
        ("It has one moon.", "It has two moons.", "differs"),
        ("He ruled in 1863.", "He ruled from 1861 to 1865.", "absent"),
        ("The Second World War ended in 1945.", "World War II (1939–45) ended.", "same"),
        ("It was founded in 1905.", "In 1905 physicists founded it; it shut in 1950.", "same"),
        ("He first came in 1922.", "He came in 1922.", "same"),
        ("It has two hundred and six bones.", "It has 206 bones.", "same"),
        ("人口は1400万人。", "人口は1404万7594人。", "same"),
        ("3千万人が住む。", "3000万人が住む。", "same"),
        ("昭和39年に開いた。", "1964年に開いた。", "same"),
        ("794年に移った。", "794年10月22日に移った。", "same"),
        ("高さは五千メートル。", "標高3776 m。", "differs"),
        ("１９４７年に開いた。", "1947年5月3日に開いた。", "same"),
        ("人口は12万人である。", "人口は120,300人。", "same"),
        ("高さは3000メートル以上ある。", "標高3776 mの山。", "same"),
    ],
)
def test_quantities_compare_by_value(claim, sentence, agreement):
    assert compare(claim, sentence) == agreement


def test_any_text_agrees_with_itself():
    chance = random.Random(5)
    parts = [
        "1",
        "20",
        "1999",
        "3.5",
        ",000",
        "th",
        "s",
        "-",
        "May",
        "twenty",
        "first",
        "million",
        "over",
        "about",
        "m",
        "年",
        "月",
        "万",
        "以上",
        "(",
        "%",
    ]
    for _ in range(500):
        text = "".join(chance.choice(parts) + chance.choice([" ", ""]) for _ in range(7))
        assert compare(text, text) == ("same" if list(quantities(text)) else "none"), text
