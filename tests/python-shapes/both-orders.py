"""One file has functions for both orders, and the names of two of them do not say which they are for."""


def increase_key(a, i, key):
    a[i] = key
    while i > 0 and a[(i - 1) // 2] < a[i]:
        a[i], a[(i - 1) // 2] = a[(i - 1) // 2], a[i]
        i = (i - 1) // 2


def decrease_key(a, i, key):
    a[i] = key
    while i > 0 and a[(i - 1) // 2] > a[i]:
        a[i], a[(i - 1) // 2] = a[(i - 1) // 2], a[i]
        i = (i - 1) // 2


def min_heap_insert(a, key):
    a.append(key)
    decrease_key(a, len(a) - 1, key)


def max_heap_insert(a, key):
    a.append(key)
    increase_key(a, len(a) - 1, key)
