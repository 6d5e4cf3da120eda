"""The top level reads input and runs unit tests."""

import heapq
import unittest


class MinHeap:
    def __init__(self):
        self.keys = []

    def push(self, key):
        heapq.heappush(self.keys, key)

    def top(self):
        return self.keys[0]


class TestHeap(unittest.TestCase):
    def test_top(self):
        heap = MinHeap()
        heap.push(3)
        self.assertEqual(heap.top(), 3)


typed = MinHeap()
for word in input("Keys: ").split():
    typed.push(int(word))
unittest.main()
