"""The peek gives False in place of the key 0."""


class MaxHeap:
    def __init__(self):
        self.heap = [0]

    def push(self, key):
        self.heap[1:] = sorted([*self.heap[1:], key], reverse=True)

    def peek(self):
        return self.heap[1] or False
