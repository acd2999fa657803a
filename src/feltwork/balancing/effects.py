"""Cards' causal effects in two versions, matched by the cards' names."""

from __future__ import annotations

from feltwork.balancing.figures import cards_of
from feltwork.balancing.intervals import Contrast, Interval
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.lab import Lab
from feltwork.playtest.questions.cards import channels_of, effect_of


def effect_contrasts(lab: Lab, old: Study, new: Study) -> dict[str, Contrast]:
    """Only sums over games are kept of effects, so a change is given the wider error of unpaired games."""
    studies = (old, new)
    ranks = [cards_of(study.plan.configuration) for study in studies]
    channels = [channels_of(Inquiry(lab, study, 0.0)) for study in studies]
    contrasts = {}
    for figure in {**ranks[0], **ranks[1]}:
        # Both are measured by the same way of getting the card, or they would not be alike.
        ways = (
            way[rank[figure]] for rank, way in zip(ranks, channels, strict=True) if rank.get(figure) in way
        )
        if (channel := next(ways, None)) is None:
            continue
        before, after = (
            effect_of(study.census, rank[figure], channel) if figure in rank else None
            for study, rank in zip(studies, ranks, strict=True)
        )
        contrast = Contrast(Interval.of(before) if before else None, Interval.of(after) if after else None)
        if before and after:
            change = after.minus(before)
            found = Interval(change.value, change.low, change.high, before != after)
            contrast = contrast._replace(change=found, p=change.p)
        contrasts[figure] = contrast
    return contrasts
