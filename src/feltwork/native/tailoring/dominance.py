"""Which block is sure to follow another, and which blocks decide whether one runs."""

from __future__ import annotations

from collections import defaultdict

from feltwork.native.ir import Block, successors


def followers(blocks: list[Block]) -> dict[Block, Block | None]:
    """Each block's nearest post-dominator, or None for the function's end (Cooper and others, 2001)."""
    end = Block()
    after = {block: successors(block) or [end] for block in blocks}
    order = _from_the_end(end, after)
    for block in blocks:
        # A loop with no way out is taken to have one everywhere.
        if block not in order:
            after[block].append(end)
    order = _from_the_end(end, after)
    nearest, is_settled = {end: end}, False

    def meet(one: Block, other: Block) -> Block:
        while one is not other:
            one, other = (nearest[one], other) if order[one] < order[other] else (one, nearest[other])
        return one

    while not is_settled:
        is_settled = True
        for block in list(order)[-2::-1]:
            found, *others = (each for each in after[block] if each in nearest)
            for other in others:
                found = meet(found, other)
            is_settled &= nearest.get(block) is found
            nearest[block] = found
    return {block: None if nearest[block] is end else nearest[block] for block in blocks}


def _from_the_end(end: Block, after: dict[Block, list[Block]]) -> dict[Block, int]:
    """The blocks that lead to the end, numbered as a walk back from it leaves them."""
    before = defaultdict(list)
    for block, following in after.items():
        for each in following:
            before[each].append(block)
    order: dict[Block, int] = {}
    visited, path = {end}, [(end, iter(before[end]))]
    while path:
        earlier = next((each for each in path[-1][1] if each not in visited), None)
        if earlier is None:
            order[path.pop()[0]] = len(order)
        else:
            visited.add(earlier)
            path.append((earlier, iter(before[earlier])))
    return order


def deciders(blocks: list[Block], following: dict[Block, Block | None]) -> dict[Block, list[Block]]:
    """For each block, those that have one way out that is sure to lead to it, and another that is not."""
    found = defaultdict(list)
    for block in blocks:
        for successor in successors(block):
            passed: Block | None = successor
            while passed is not None and passed is not following[block]:
                found[passed].append(block)
                passed = following[passed]
    return found
