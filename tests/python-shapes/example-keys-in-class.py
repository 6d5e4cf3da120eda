"""A new heap already holds the keys of an example."""


class Heap:
    def __init__(self):
        self.keys = [9, 4, 7, 1]

    def insert(self, key):
        a, i = self.keys, len(self.keys)
        a.append(key)
        while i > 0 and a[i] > a[(i - 1) // 2]:
            a[i], a[(i - 1) // 2] = a[(i - 1) // 2], a[i]
            i = (i - 1) // 2
