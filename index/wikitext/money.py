"""Templates that show a sum of money. What the wiki works out from exchange rates is left out."""

import re

from wikitrail.index.text.units import places_for, rounded
from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.figures import grouped
from wikitrail.index.wikitext.language import Language

_PRICE = re.compile(r"[0-9]{1,18}(?:\.[0-9]{1,18})?(?:[eE]\+?[0-9]{1,2})?")
_PRICE_FIGURES = 3


def money(call: Call, language: Language) -> str:
    """The template is named for the currency, as `{{US$|5}}` and `{{INRConvert|5|c}}` are."""
    name = call.name.rpartition(":")[2].lower().removesuffix("convert").strip(" _")
    scale = language.scales.get(call.arguments.get("2", "").lower(), "")
    amount = f"{grouped(call.arguments.get('1', ''), language)} {language.units.get(scale, scale)}"
    return _sum(name, amount.strip(), language)


def money_in(call: Call, language: Language) -> str:
    """As in `{{currency|5|EUR}}`."""
    arguments = call.arguments
    amount = grouped(arguments.get("amount") or arguments.get("1", ""), language)
    return _sum(arguments.get("code") or arguments.get("2") or "usd", amount, language)


def price(call: Call, language: Language) -> str:
    """4810000 is 4.81 million."""
    written = call.arguments.get("1", "")
    if not _PRICE.fullmatch(digits := written.replace(language.thousands or " ", "")):
        return written
    amount = float(digits)
    near = rounded(amount, places_for(amount, _PRICE_FIGURES))
    power = near.adjusted() // 3 * 3
    word = language.units.get(f"e{power}", "")
    if power < 6 or not word.isalpha():
        return grouped(digits, language)
    return f"{grouped(f'{near.scaleb(-power).normalize():f}', language)} {word}"


def _sum(currency: str, amount: str, language: Language) -> str:
    sign = language.currencies.get(currency.lower()) or (
        currency.upper() if len(currency) <= 4 else currency
    )
    return f"{sign} {amount}".strip() if sign[-1:].isalpha() else sign + amount
