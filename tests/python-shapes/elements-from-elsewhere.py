"""The elements have fields, but their class is not in the file."""


class VertexHeap:
    def __init__(self):
        self.vertices = []

    def add(self, vertex):
        a, i = self.vertices, len(self.vertices)
        a.append(vertex)
        while i > 0 and a[i].distance < a[(i - 1) // 2].distance:
            a[i], a[(i - 1) // 2] = a[(i - 1) // 2], a[i]
            i = (i - 1) // 2
