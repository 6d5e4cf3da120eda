"""The build only takes the keys. The first extract arranges them."""

import heapq


class LazyHeap:
    def __init__(self):
        self.keys, self.is_arranged = [], True

    def insert(self, key):
        heapq.heappush(self.keys, key)

    def build_heap(self, keys):
        self.keys.clear()
        self.keys.extend(keys)
        self.is_arranged = False

    def extract_min(self):
        if not self.is_arranged:
            heapq.heapify(self.keys)
            self.is_arranged = True
        return heapq.heappop(self.keys)
