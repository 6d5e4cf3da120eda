"""A max-heap made of `heapq` by negating the keys. Its constructor may be given the first keys."""

import copy
import heapq


class MaxHeap:
    def __init__(self, items=None):
        self.negated = []
        if items:
            self.negated = [-key for key in copy.copy(items)]
            heapq.heapify(self.negated)

    def push(self, key):
        heapq.heappush(self.negated, -key)

    def pop(self):
        return -heapq.heappop(self.negated)
