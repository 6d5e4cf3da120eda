"""The root is at index 1, and a field holds the size."""


class Pile:
    def __init__(self):
        self.slots = [0]
        self.used = 0

    def insert(self, key):
        self.slots.append(key)
        self.used += 1
        a, i = self.slots, self.used
        while i > 1 and a[i] < a[i // 2]:
            a[i], a[i // 2] = a[i // 2], a[i]
            i //= 2

    def delMin(self):
        a, i = self.slots, 1
        least, a[1] = a[1], a[self.used]
        a.pop()
        self.used -= 1
        while 2 * i <= self.used:
            child = 2 * i + (2 * i < self.used and a[2 * i + 1] < a[2 * i])
            if a[i] <= a[child]:
                break
            a[i], a[child], i = a[child], a[i], child
        return least
