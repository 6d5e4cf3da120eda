"""The heap is in globals, and an infinite key at index 0 stops the loop."""

import math

tree = [0] * 100
tree[0] = math.inf
last = 0


def push(key):
    global last
    last += 1
    i = last
    while tree[i // 2] < key:
        tree[i] = tree[i // 2]
        i //= 2
    tree[i] = key


push(4)
push(9)
print(tree[1 : last + 1])
