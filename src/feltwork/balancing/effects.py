"""Cards' causal effects in two versions, matched by the cards' names."""

from __future__ import annotations

from feltwork.balancing.figures import cards_of
from feltwork.balancing.intervals import Contrast, Interval
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.lab import Lab
from feltwork.playtest.questions.cards import effect_of, ways_of


def effect_contrasts(lab: Lab, old: Study, new: Study) -> dict[str, Contrast]:
    """Only sums over games are kept of effects, so a change is given the wider error of unpaired games."""
    studies = (old, new)
    ranks = [cards_of(study.plan.configuration) for study in studies]
    judged_by = [ways_of(Inquiry(lab, study, 0.0)) for study in studies]
    contrasts = {}
    for figure in {**ranks[0], **ranks[1]}:
        ways = [way.get(rank.get(figure, -1)) for rank, way in zip(ranks, judged_by, strict=True)]
        before, after = (
            None if way is None else effect_of(study.census, rank[figure], way)
            for study, rank, way in zip(studies, ranks, ways, strict=True)
        )
        if not before and not after:
            continue
        contrast = Contrast(Interval._of(before) if before else None, Interval._of(after) if after else None)
        # Effects of different ways of getting the card are not alike.
        if before and after and len({(way.channel, way.prompt) for way in ways if way}) == 1:
            change = after.minus(before)
            found = Interval(change.value, change.low, change.high, before != after)
            contrast = contrast._replace(change=found, p=change.p)
        contrasts[figure] = contrast
    return contrasts
