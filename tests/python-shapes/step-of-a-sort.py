"""The extract leaves its key at the end of the list, where the sort that calls it wants it.

The annotation names a type that is not imported, and the last function's name does not state the order.
"""

import heapq


def extract_min(a):
    a[0], a[-1] = a[-1], a[0]
    rest = a[:-1]
    heapq.heapify(rest)
    a[:-1] = rest
    return a[-1]


def heap_sort(a: List[int]):
    heap, in_order = list(a), []
    heapq.heapify(heap)
    while heap:
        in_order.append(extract_min(heap))
        heap.pop()
    return in_order


def kth_largest(a, k):
    return sorted(a)[-k]
