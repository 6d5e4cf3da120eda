"""A method makes the list, with room for a tree of some depth. Its unused places hold None."""


class Heap:
    def __init__(self):
        self.HeapArray = []

    def MakeHeap(self, a, depth):
        self.HeapArray = [None] * (2 ** (depth + 1) - 1)
        for key in a:
            self.Add(key)

    def Add(self, key):
        cells = self.HeapArray
        if None not in cells:
            return False
        i = cells.index(None)
        while i > 0 and cells[(i - 1) // 2] < key:
            cells[i] = cells[(i - 1) // 2]
            i = (i - 1) // 2
        cells[i] = key
        return True
