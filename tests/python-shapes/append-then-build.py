"""The `add` only appends, and the caller then builds. The sort only prints."""

import heapq


class Heap:
    def __init__(self):
        self.keys = []

    def add(self, key):
        self.keys.append(key)

    def build_heap(self):
        heapq.heapify(self.keys)

    def heap_sort(self):
        for _ in range(len(self.keys)):
            print(heapq.heappop(self.keys))
            self.keys.append(float("inf"))
