"""The build wants an unused first place, though the insert does not. Only the driver shows that."""

import heapq


def heap_push(a, key):
    heapq.heappush(a, key)


def build_heap(a):
    for i in range(2, len(a)):
        while i > 1 and a[i] < a[i // 2]:
            a[i], a[i // 2] = a[i // 2], a[i]
            i //= 2


keys = [0, 9, 4, 7, 1, 8, 2, 6]
build_heap(keys)
