"""No function changes the list that it is given."""

import heapq


def with_key(heap, key):
    result = heap + [key]
    i = len(heap)
    while i > 0 and result[i] < result[(i - 1) // 2]:
        result[i], result[(i - 1) // 2] = result[(i - 1) // 2], result[i]
        i = (i - 1) // 2
    return result


def pop_min(heap):
    rest = heap[1:]
    heapq.heapify(rest)
    return heap[0], rest
