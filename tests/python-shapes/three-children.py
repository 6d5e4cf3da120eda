"""Each key has three children, so only the results can be judged."""


def heap_push(a, key):
    a.append(key)
    i = len(a) - 1
    while i > 0 and a[i] < a[(i - 1) // 3]:
        a[i], a[(i - 1) // 3] = a[(i - 1) // 3], a[i]
        i = (i - 1) // 3


def heap_pop(a):
    a[0], a[-1] = a[-1], a[0]
    least, i = a.pop(), 0
    while children := range(3 * i + 1, min(3 * i + 4, len(a))):
        child = min(children, key=a.__getitem__)
        if a[i] <= a[child]:
            break
        a[i], a[child], i = a[child], a[i], child
    return least
