"""# Module: render.badges

Words and grades the three metrics, for the badges and for the report's cards.

## Spec
- `gauges(totals)` are eval coverage, drift and completeness, each as a `Gauge`. `render_badge(gauge)` draws one as SVG.
- `Gauge.text` is a whole percentage, or "not measured" where there is nothing to count.
- `Gauge.grade` is `good` within 10 points of the best value, `warn` within 40, and otherwise `bad`. With nothing to
  count it is `muted`.

## Agentic Contracts
- `Gauge.text` is 0% or 100% only if that is exact.
- `render_badge` escapes nothing, so a gauge's name must not come from the project.

## Evals
- badges_show_the_three_metrics: drifted project → well-formed SVG with each figure
- badge_never_rounds_to_perfect: 1 of 1,000 symbols missing → 1%; no evals → not measured
"""

from dataclasses import dataclass
from typing import Literal

from module_harness.analysis.metrics import metrics_of
from module_harness.model.results import Totals
from module_harness.render.text import percent

_COLOURS = {"good": "#0d7d6c", "warn": "#9a6700", "bad": "#c2382a", "muted": "#6e7781"}
_GOOD = 0.9
_FAIR = 0.6
# About those of Verdana at 11px; `textLength` fits any other font to them.
_WIDTHS = dict.fromkeys("fijlrt ", 4.0) | dict.fromkeys("m%", 11.0)
_USUAL_WIDTH = 6.6
_PADDING = 12


@dataclass(frozen=True)
class Gauge:
    """One metric, with the counts behind it in words."""

    name: str
    title: str
    ratio: float | None
    counts: str
    lower_is_better: bool = False

    @property
    def text(self) -> str:
        return percent(self.ratio)

    @property
    def grade(self) -> Literal["good", "warn", "bad", "muted"]:
        if self.ratio is None:
            return "muted"
        health = 1 - self.ratio if self.lower_is_better else self.ratio
        if health >= _GOOD:
            return "good"
        return "warn" if health >= _FAIR else "bad"


def gauges(totals: Totals) -> list[Gauge]:
    metrics = metrics_of(totals)
    evals = f"Evals with a test: {totals.evals_covered:,} of {totals.evals:,}"
    symbols = f"Symbols not in a Spec: {totals.unmentioned:,} of {totals.symbols or 0:,}"
    modules = f"Modules with a harness: {totals.modules_with_harness:,} of {totals.modules:,}"
    return [
        Gauge("coverage", "Eval coverage", metrics.coverage_ratio if totals.evals else None, evals),
        Gauge("drift", "Drift", metrics.drift_score, symbols, lower_is_better=True),
        Gauge("completeness", "Completeness", metrics.completeness if totals.modules else None, modules),
    ]


def render_badge(gauge: Gauge) -> str:
    label = f"harness {gauge.name}"
    left = _width(label)
    right = _width(gauge.text)
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img">
<title>{label}: {gauge.text}</title>
<clipPath id="round"><rect width="{left + right}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)">
<rect width="{left}" height="20" fill="#454b54"/>
<rect x="{left}" width="{right}" height="20" fill="{_COLOURS[gauge.grade]}"/>
</g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="{_PADDING // 2}" y="14" textLength="{left - _PADDING}" lengthAdjust="spacingAndGlyphs">{label}</text>
<text x="{left + _PADDING // 2}" y="14" textLength="{right - _PADDING}" lengthAdjust="spacingAndGlyphs">\
{gauge.text}</text>
</g>
</svg>
"""


def _width(text: str) -> int:
    return round(sum(_WIDTHS.get(letter, _USUAL_WIDTH) for letter in text)) + _PADDING
