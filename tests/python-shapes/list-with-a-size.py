"""The functions take a list that has a field for its size."""


class Array(list):
    def __init__(self, keys):
        super().__init__(keys)
        self.heap_size = len(keys)


def max_heapify(A, i):
    for child in (2 * i + 1, 2 * i + 2):
        if child < A.heap_size and A[child] > A[i]:
            A[i], A[child] = A[child], A[i]
            max_heapify(A, child)


def build_max_heap(A):
    for i in reversed(range(A.heap_size // 2)):
        max_heapify(A, i)


def extract_max(A):
    A.heap_size -= 1
    largest, A[0] = A[0], A[A.heap_size]
    max_heapify(A, 0)
    return largest
