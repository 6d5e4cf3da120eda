"""The heap wraps each key in an object of a class of its own, and gives a pair back."""

import heapq


class HeapQueue:
    class _Entry:
        __slots__ = "_key", "_value"

        def __init__(self, key, value):
            self._key, self._value = key, value

        def __lt__(self, other):
            return self._key < other._key

    def __init__(self):
        self._entries = []

    def add(self, key, value):
        heapq.heappush(self._entries, self._Entry(key, value))

    def min(self):
        return self._entries[0]._key, self._entries[0]._value

    def heapify_numbers(self, numbers):
        """This keeps bare numbers, so it is not for use with the other methods."""
        self._entries = sorted(numbers)

    def remove_min(self):
        entry = heapq.heappop(self._entries)
        return entry._key, entry._value
