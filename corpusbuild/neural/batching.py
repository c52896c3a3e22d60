"""Batches for a model that pads its inputs to the longest."""

import math
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence


def batches_by_length(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Yield batches of indices, longest first. With its padding, a batch of several stays within the budget."""
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    start = 0
    while start < len(order):
        size = max(budget // lengths[order[start]], 1)
        yield order[start : start + size]
        start += size


def batches_in_chains(lengths: Sequence[int], chains: Sequence[Hashable], budget: int) -> Iterator[list[int]]:
    """Yield batches by length, in which an item comes later than the items before it in its chain.

    Chains that would outlast the others are in every batch. The rest of it is filled with items of like length.
    """
    queues: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, chain in enumerate(chains):
        queues[chain].append(index)
    waiting, remaining = list(queues.values()), sum(lengths)
    while waiting:
        waiting.sort(key=lambda queue: (-len(queue), -lengths[queue[0]]))
        urgent = max(sum(len(queue) > remaining / budget for queue in waiting), 1)
        wanted = max(lengths[queue[0]] for queue in waiting[:urgent])
        others = sorted(waiting[urgent:], key=lambda queue: abs(math.log(lengths[queue[0]] / wanted)))
        batch: list[int] = []
        widest = 0
        for queue in [*waiting[:urgent], *others]:
            widest = max(widest, lengths[queue[0]])
            if batch and widest * (len(batch) + 1) > budget:
                break
            batch.append(queue.popleft())
        yield batch
        waiting, remaining = [queue for queue in waiting if queue], remaining - sum(lengths[index] for index in batch)
