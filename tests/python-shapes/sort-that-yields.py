"""The sort pauses after each swap, so that its caller can draw the list."""


def sink(a, i, end):
    while (child := 2 * i + 1) < end:
        if child + 1 < end and a[child + 1] > a[child]:
            child += 1
        if a[i] >= a[child]:
            return
        a[i], a[child] = a[child], a[i]
        i = child


def heap_sort(a):
    for i in reversed(range(len(a) // 2)):
        sink(a, i, len(a))
    for end in range(len(a) - 1, 0, -1):
        a[0], a[end] = a[end], a[0]
        sink(a, 0, end)
        yield a
