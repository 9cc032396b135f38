"""Measurements, sums of money and dates."""

import random

import pytest

from tests.index.wikitext.extracting import text_of


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("87|km|mi|abbr=on", "87 km (54 mi)"),
        ("8848|m", "8,848 m (29,029 ft)"),
        ("100|m|ft", "100 m (330 ft)"),
        ("75|kg", "75 kg (165 lb)"),
        ("12500|km2|sqmi|0", "12,500 km² (4,826 sq mi)"),
        ("2,300|kg|lb|-1", "2,300 kg (5,070 lb)"),
        ("1500|km|0", "1,500 km (932 mi)"),
        ("5|mi|0|km", "5 mi (8 km)"),
        ("1200|ft|m|sigfig=4", "1,200 ft (365.8 m)"),
        ("213|m|round=5", "213 m (700 ft)"),
        ("7.7|mm", "7.7 mm (0.30 in)"),
        ("1|acre", "1 acre (0.40 ha)"),
        ("17|kn", "17 kn (31 km/h; 20 mph)"),
        ("220|PS|kW hp", "220 PS (160 kW; 220 hp)"),
        ("0|m", "0 m (0 ft)"),
        ("2+1/2|in|mm", "2 1/2 in (64 mm)"),
        ("4.5e6|km2", "4.5×10^6 km² (1,700,000 sq mi)"),
        ("87|e6acre|e6ha", "87 million acres (35 million ha)"),
        ("50|koilbbl/d", "50 thousand barrels per day (7,900 m³/d)"),
        ("1.2|PD/sqmi", "1.2 per sq mi (0.46 per km²)"),
        ("30|mpgus|L/100km", "30 mpg-US (7.8 L/100 km)"),
        # Ranges share one precision.
        ("10|to|30|km|mi", "10 to 30 km (6.2 to 18.6 mi)"),
        ("100–300|m|ft", "100–300 m (330–980 ft)"),
        ("8|x|4|x|12|in|cm", "8 × 4 × 12 in (20 × 10 × 30 cm)"),
        ("-19|-|-2|C", "−19 – −2 °C (−2 – 28 °F)"),
        # In two parts.
        ("6|ft|1|in", "6 ft 1 in (1.85 m)"),
        ("5|ft|0|in|cm", "5 ft 0 in (152 cm)"),
        ("11|st|4|lb|kg", "11 st 4 lb (72 kg)"),
        ("1.8|m", "1.8 m (5 ft 11 in)"),
        ("1.82|m|ftin", "1.82 m (6 ft 0 in)"),
        # Temperatures and their differences.
        ("100|C", "100 °C (212 °F)"),
        ("32|°F", "32 °F (0 °C)"),
        ("-17.9|C|F|0", "−17.9 °C (0 °F)"),
        ("300|K", "300 K (27 °C; 80 °F)"),
        ("5|C-change", "5 °C (9.0 °F)"),
        ("20|+/-|5|C|0", "20 ± 5 °C (68 ± 9 °F)"),
        # Layouts.
        ("48|mi|km|order=flip", "77 km (48 mi)"),
        ("8|mi|km|disp=or", "8 mi or 13 km"),
        ("8|mi|km|disp=out", "13 km"),
        ("8|mi|km|disp=number", "13"),
        ("8|mi|km|adj=mid|-long", "8 mi-long (13 km)"),
        # No conversion is better than a wrong one.
        ("5|km|kg", "5 km"),
        ("5|C|F-change", "5 °C"),
        ("5|gal|L", "5 gal"),
        ("5|km|league", "5 km"),
        ("1,5|km", "1,5 km"),
        ("about 5|km", "about 5 km"),
        ("5|e6USbbl", "5 million USbbl"),
        ("0|mpgus|L/100km", "0 mpg-US"),
        ("5|league|km|disp=number", "…"),
        ("{{#expr:2+3}}|km", "…"),
    ],
)
def test_convert(arguments, shown):
    assert text_of("It is {{convert|" + arguments + "}} now") == f"It is {shown} now"


def test_a_conversion_in_a_table_fills_two_columns():
    rows = "|-\n|x||{{cvt|5|km|disp=table}}||y\n|-\n|z||{{cvt|5|li|disp=table}}||y"
    table = "{|\n!A!!km!!mi!!B\n" + rows + "\n|}"
    assert text_of(table) == "A: x | km: 5 | mi: 3.1 | B: y\nA: z | km: 5 li | B: y"


def test_any_arguments_give_text():
    chance = random.Random(3)
    words = """
    0 1 -1 5 19 -19 1.5 . .5 5. 1e99 1e-99 1/2 1+1/2 0/1 1,000 99999999999999999999 ² to - +/- x
    m ft in mi st lb C F K C-change ftin stlb e6km e15m3/s mpgus L/100km km/h /km2 PD/ha foo mai
    sigfig=1 round=5 round=each disp=table disp=number adj=mid adj=pre order=flip order=out
    """
    names = ["convert"] * 6 + ["format price", "US$", "currency", "date", "dda", "height|m=0"]
    for _ in range(4000):
        arguments = chance.choices(words.split(), k=chance.randint(1, 6))
        wikitext = "A {{" + "|".join([chance.choice(names), *arguments]) + "}}"
        assert text_of(wikitext, chance.choice(["en", "fr"])).startswith("A"), wikitext


@pytest.mark.parametrize(
    ("language", "template", "shown"),
    [
        ("en", "{{height|ft=5|in=11|precision=0}}", "5 ft 11 in (1.80 m)"),
        ("de", "{{convert|1.5|km|mi|3}}", "1,5 km (0,932 mi)"),
        ("de", "{{convert|1,500|km}}", "1,500 km"),
        ("en", "{{US$|{{Format price|4810000}}}}", "US$4.81 million"),
        ("en", "{{Format price|999999999}} {{Format price|52035.5}}", "1 billion 52,035.5"),
        ("ja", "{{Format price|4810000}}", "4,810,000"),
        ("en", "{{US$|1200|1974}} {{GBP|3.5 million}}", "US$1,200 £3.5 million"),
        ("en", "{{KESConvert|2|m}}", "KES 2 million"),
        ("en", "{{PKRConvert|42|b}}", "PKR 42 billion"),
        ("en", "{{INRConvert|1200|c|year=2019}}", "₹1,200 crore"),
        ("en", "{{INRConvert|5|l}} {{JPYConvert|2.5|t}}", "₹5 lakh ¥2.5 trillion"),
        ("en", "{{NOK|12}} million, {{NZ$|4}}", "NOK 12 million, NZ$4"),
        ("en", "{{currency|1500|EUR}} {{currency|amount=9|code=CHF}}", "€1,500 CHF 9"),
        ("en", "{{dts|April|27|1931}} {{dts|-44|3|15}}", "27 April 1931 15 March 44 BC"),
        ("ja", "{{dts|2017|Oct}}", "2017年10月"),
        ("fr", "{{Date de décès|2|10|1959|14|3|1887}}", "2 octobre 1959"),
        ("fr", "{{Date de décès|2 octobre 1959|14 mars 1887}}", "2 octobre 1959"),
        ("fr", "{{Date de décès|||1959|14|mars|1887}}", "1959"),
        ("fr", "{{date|14|juillet|1789|en France}}", "14 juillet 1789"),
        ("fr", "{{date de naissance|1|juin|987|âge=oui}}", "1er juin 987"),
        ("fr", "{{date||mai|1968}}, {{date|mai|1968}}", "mai 1968, mai 1968"),
        ("fr", "{{date-|2|octobre}}, {{date|2 octobre|1959}}", "2 octobre, 2 octobre 1959"),
        ("fr", "{{date|19|août|14}}, {{date|15|3|-44}}", "19 août 14, 15 mars 44 av. J.-C."),
        ("fr", "{{date|1959-10-02}}, {{date|2/10/1959}}", "2 octobre 1959, 2 octobre 1959"),
        ("fr", "{{date|18|brumaire|1799}}", "18 brumaire 1799"),
        ("fr", "{{date|jour=2|mois=mai|année=1959}}", "2 mai 1959"),
        ("es", "{{Fecha|2|10|1959|edad}}", "2 de octubre de 1959"),
        ("es", "{{Fecha de muerte|2|10|1959|14|3|1887}}", "2 de octubre de 1959"),
        ("it", "{{Data|2|10|959}}", "2 ottobre 959"),
        ("de", "{{DatumZelle|1959-10-02}} {{dts|3|4|1960}}", "2. Oktober 1959 3. April 1960"),
        ("ru", "{{ДатаРождения|27|4|931}}, {{ДС|2.10.1959}}", "27 апреля 931, 2 октября 1959"),
        ("uk", "{{Дата смерті|||1959}}", "1959"),
        ("bg", "{{дата на смърт и години|1959|10|2|1887|3|14}}", "2 октомври 1959"),
        ("el", "{{ηγη|1959|7|2}}", "2 Ιουλίου 1959"),
    ],
)
def test_sums_and_dates(language, template, shown):
    assert text_of(template, language) == shown
