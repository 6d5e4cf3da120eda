"""The list falls, as a max-heap does, but the keys are taken from its end."""


class PriorityQueue:
    def __init__(self):
        self.keys = []

    def put(self, key):
        self.keys = sorted([*self.keys, key], reverse=True)

    def pop(self):
        return self.keys.pop()
