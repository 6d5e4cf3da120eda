"""The formulas for a root at index 1 are used from index 0, so the root has one child. The sort needs that heap."""


def sink(a, i, end):
    for child in (2 * i, 2 * i + 1):
        if child < end and a[child] > a[i]:
            a[i], a[child] = a[child], a[i]
            sink(a, child, end)


def build_heap(a):
    for i in range(len(a) // 2, -1, -1):
        sink(a, i, len(a))


def sort_heap(a):
    for end in range(len(a) - 1, 0, -1):
        a[0], a[end] = a[end], a[0]
        sink(a, 0, end)
