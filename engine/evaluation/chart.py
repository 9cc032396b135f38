"""A bar chart of strategies' exact match or accuracy, as a self-contained SVG picture."""

from collections.abc import Sequence
from html import escape

from wikitrail.engine.results.as_json import Json
from wikitrail.engine.results.outputs import Kind

CHART = Kind(
    "chart",
    r'<svg xmlns="[^"]+" viewBox="0 0 700 \d+" font-family="sans-serif" font-size="13"',
    lambda text: " with 95 % intervals: " in text,
)
_LEFT, _BAR_SPAN, _WIDTH, _ROW, _TOP = 120, 400, 700, 30, 44


def comparison_chart(summaries: Sequence[Json], title: str) -> str:
    bottom = _TOP + _ROW * len(summaries)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 30}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="12" y="24" font-weight="bold">{escape(title)}</text>',
    ]
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts += [
            f'<path d="M{_x(share)} {_TOP}V{bottom}" stroke="#ddd"/>',
            f'<text x="{_x(share)}" y="{bottom + 18}" text-anchor="middle">{share:g}</text>',
        ]
    for place, summary in enumerate(summaries):
        parts += _bar(summary, _TOP + _ROW * place + _ROW // 2)
    return "\n".join([*parts, "</svg>\n"])


def _bar(summary: Json, y: int) -> list[str]:
    score = "accuracy" if "accuracy" in summary else "em"
    if summary[score] is None:  # None of its questions has an answer.
        return []
    low, high = map(_x, summary[f"{score}_interval"])
    figures = f"{summary[score]:.2f}, n = {summary['n']}, {summary['seconds_per_item']:.1f} s"
    name = escape(summary["strategy"])
    return [
        f'<text x="{_LEFT - 10}" y="{y + 4}" text-anchor="end">{name}</text>',
        f'<path d="M{_LEFT} {y}H{_x(summary[score])}" stroke="#6bb5a0" stroke-width="18"/>',
        f'<path d="M{low} {y - 5}v10m0-5H{high}m0-5v10" stroke="#222" fill="none"/>',
        f'<text x="{_x(1) + 12}" y="{y + 4}">{figures}</text>',
    ]


def _x(share: float) -> int:
    return round(_LEFT + _BAR_SPAN * share)
