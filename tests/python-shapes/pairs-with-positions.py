"""Each element is a priority and a name, and a dict says where each name is."""


class Frontier:
    def __init__(self):
        self.entries = []
        self.position = {}

    def _place(self, entry, i):
        while i > 0 and entry[0] < self.entries[(i - 1) // 2][0]:
            self.entries[i] = self.entries[(i - 1) // 2]
            self.position[self.entries[i][1]] = i
            i = (i - 1) // 2
        self.entries[i] = entry
        self.position[entry[1]] = i

    def push(self, name, priority):
        self.entries.append(None)
        self._place((priority, name), len(self.entries) - 1)

    def decrease_key(self, name, priority):
        self._place((priority, name), self.position[name])
