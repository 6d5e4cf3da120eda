"""The constructor is told the order."""


class Heap:
    def __init__(self, is_max=False):
        self.keys = []
        self.sign = -1 if is_max else 1

    def push(self, key):
        a, i = self.keys, len(self.keys)
        a.append(key)
        while i > 0 and self.sign * a[i] < self.sign * a[(i - 1) // 2]:
            a[i], a[(i - 1) // 2] = a[(i - 1) // 2], a[i]
            i = (i - 1) // 2
