"""The capacity has a name that could be a flag's, and another class refuses `issubclass`."""

from typing import Protocol


class Ranked(Protocol):
    rank: int


class Heap:
    def __init__(self, max_entries):
        self.keys, self.count = [0] * max_entries, 0

    def insert(self, key):
        i = self.count
        self.count += 1
        while i > 0 and self.keys[(i - 1) // 2] < key:
            self.keys[i] = self.keys[(i - 1) // 2]
            i = (i - 1) // 2
        self.keys[i] = key
