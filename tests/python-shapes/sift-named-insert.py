"""The function with the name of an insert only sifts up a key that is in the list already."""


def heapInsert(a, i):
    while i > 0 and a[i] > a[(i - 1) // 2]:
        a[i], a[(i - 1) // 2] = a[(i - 1) // 2], a[i]
        i = (i - 1) // 2


def heap_sort(a):
    for end in range(len(a) - 1, 0, -1):
        for i in range(end + 1):
            heapInsert(a, i)
        a[0], a[end] = a[end], a[0]
