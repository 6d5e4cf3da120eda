"""The size is a global that the driver sets to the length of its list."""


def sink(a, i):
    for child in (2 * i + 1, 2 * i + 2):
        if child < heap_size and a[child] > a[i]:
            a[i], a[child] = a[child], a[i]
            sink(a, child)


def heap_sort(a):
    global heap_size
    for i in range(heap_size // 2, -1, -1):
        sink(a, i)
    while heap_size > 1:
        heap_size -= 1
        a[0], a[heap_size] = a[heap_size], a[0]
        sink(a, 0)


numbers = [5, 2, 8, 1]
heap_size = len(numbers)
heap_sort(numbers)
