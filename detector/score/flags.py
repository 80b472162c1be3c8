"""What a pair needs in order to be flagged, in this class.

The yardstick is the typical pair of unrelated works. Even where most of a class copies, most pairs
are of two different solutions, so it does not rise with the cheating.
"""

from dataclasses import replace
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from detector.model.judging import OUT_OF_REACH, Standard
from detector.model.pairs import REASONS
from detector.model.settings import Sensitivity
from detector.score.score import Scored, Scorer
from detector.support.arrays import (
    Floats,
    Ints,
    Mask,
    distinct,
    pack_columns,
    quantile,
    unpack_columns,
)

_STRICTNESS: dict[Sensitivity, float] = {"low": 1.25, "normal": 1.0, "high": 0.8}
_OF_A_SHEET = 1.1  # times the points, for a whole sheet: its questions' coincidences add up
_SAMPLED_WORKS = 300
_PARTNERS = 12  # of each; with these, the threshold moves by about 0.01 from one sample to the next
_HIGHEST_SHARE = 0.97  # even at low sensitivity
_TOKENS_PER_PRINT = 2.5  # of winnowing with a window of 4
_SHORTEST = 100  # tokens; below it, `brevity` would ask for more than a whole work has
_BY_CHANCE = 0.8  # of the typical pair's points are added where a low score is enough
_STRONG_POINTS = 60  # more than the flag needs, and a score halfway from the flag's to 1
_STRONG_PASSAGES = 3  # times what flags a pair


def _sampled_pairs(works: Ints) -> tuple[Ints, Ints]:
    """Pairs that are spread evenly over a list. Of a short one, all."""
    works = works[:: len(works) // (_SAMPLED_WORKS + 1) + 1]
    steps = distinct(np.linspace(1, len(works) // 2, _PARTNERS).round().astype(int))
    a = np.arange(len(works)).repeat(len(steps))
    b = (a + np.tile(steps, len(works))) % len(works)
    first, second = unpack_columns(distinct(pack_columns(np.minimum(a, b), np.maximum(a, b))))
    return works[first], works[second]


def _typical(scorer: Scorer) -> tuple[float, float, float]:
    """The typical pair's score and points, and the typical work's length."""
    peers, rule = np.flatnonzero(scorer.roster.peers & scorer.takes_part), scorer.medium
    peers = peers if len(peers) else np.flatnonzero(scorer.takes_part)
    length = max(_TOKENS_PER_PRINT * quantile(scorer.index.sizes[peers, rule.written[0]], 0.5), 1)
    a, b = _sampled_pairs(peers[np.argsort(scorer.totals[peers].sum(axis=1), kind="stable")])
    is_unrelated = scorer.source[a] != scorer.source[b]
    if np.count_nonzero(is_unrelated) < 2:  # then it is the pair in question
        return 0, 0, length
    pairs = scorer.score(a[is_unrelated], b[is_unrelated])
    return quantile(pairs.score, rule.typical), quantile(pairs.rare_tokens, rule.typical), length


def standard_of(scorer: Scorer) -> Standard:
    rule, sources = scorer.medium, max(scorer.sources, 2)
    typical, by_chance, length = _typical(scorer)
    score = rule.least_score + rule.times_typical * typical + rule.crowding * log(sources)
    score += rule.shortness / length + rule.fewness / sources
    score = min(max(score, rule.lowest_score), rule.highest_score)
    points = rule.doubt / sqrt(sources) + rule.brevity / max(length, _SHORTEST)
    rare = max(points, rule.least_points)
    passages = points + rule.passage_points + _BY_CHANCE * by_chance
    return Standard(
        typical_score=round(typical, 4),
        score=round(score, 2),
        rare_tokens=round(rare),
        passage_tokens=round(passages),
        form=round(rule.form_share * score, 2),
        form_tokens=round(points + rule.form_points + _BY_CHANCE * by_chance),
        strong_score=round((1 + score) / 2, 2),
        strong_tokens=round(rare + _STRONG_POINTS),
        strong_passage_tokens=round(_STRONG_PASSAGES * passages),
        same_form=round(min(rule.same_form * score, OUT_OF_REACH), 2),
    )


def asked(normal: Standard, sensitivity: Sensitivity, *, of_sheet: bool) -> Standard:
    """What makes a flag strong stays as it is."""
    times = _STRICTNESS[sensitivity]
    times_points = times * (_OF_A_SHEET if of_sheet else 1)
    return replace(
        normal,
        score=round(min(times * normal.score, _HIGHEST_SHARE), 2),
        rare_tokens=round(times_points * normal.rare_tokens),
        passage_tokens=round(times_points * normal.passage_tokens),
        form=round(min(times * normal.form, _HIGHEST_SHARE), 2),
        form_tokens=round(times_points * normal.form_tokens),
        same_form=round(times * normal.same_form, 2),
    )


class Verdicts(NamedTuple):
    reach: Floats  # the share of the standard that a pair reaches, in its best way; 1 flags it
    way: Ints  # that way, as an index into REASONS
    is_strong: Mask


def verdicts_on(pairs: Scored, needed: Standard) -> Verdicts:
    # Whole tokens, as they are shown.
    rare, form, passages = map(
        np.floor, (pairs.rare_tokens, pairs.form_tokens, pairs.passage_tokens)
    )
    ways = {
        "alike": np.minimum(pairs.score / needed.score, rare / needed.rare_tokens),
        "form": np.minimum((pairs.form + pairs.score) / 2 / needed.form, form / needed.form_tokens),
        "same-form": np.minimum(pairs.form / needed.same_form, form / needed.rare_tokens),
        "passages": passages / needed.passage_tokens,
    }
    reach = np.array(list(ways.values()))
    way = np.array([REASONS.index(name) for name in ways])[reach.clip(max=1).argmax(axis=0)]
    is_strong = (pairs.score >= needed.strong_score) & (rare >= needed.strong_tokens)
    return Verdicts(reach.max(axis=0), way, is_strong | (passages >= needed.strong_passage_tokens))
