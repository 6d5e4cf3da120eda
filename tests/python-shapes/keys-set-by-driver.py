"""No method takes keys. The driver puts them into the fields."""


class Heap:
    def __init__(self):
        self.keys = []
        self.size = 0

    def sink(self, i):
        a = self.keys
        for child in (2 * i + 1, 2 * i + 2):
            if child < self.size and a[child] > a[i]:
                a[i], a[child] = a[child], a[i]
                self.sink(child)

    def build_max_heap(self):
        for i in range(self.size // 2 - 1, -1, -1):
            self.sink(i)


heap = Heap()
heap.keys, heap.size = [5, 2, 8, 1], 4
heap.build_max_heap()
