"""The list has a fixed length, its index 0 stops the insert's loop, and the build leaves no room to spare."""


class BoundedHeap:
    def __init__(self, capacity):
        self.cells = [None] * (capacity + 1)
        self.count = 0

    @staticmethod
    def from_keys(keys):
        heap = BoundedHeap(len(keys))
        for key in keys:
            heap.add(key)
        return heap

    def add(self, key):
        if self.count == len(self.cells) - 1:
            raise OverflowError("the heap is full")
        self.count += 1
        hole, self.cells[0] = self.count, key
        while self.cells[hole // 2] < key:
            self.cells[hole] = self.cells[hole // 2]
            hole //= 2
        self.cells[hole] = key
