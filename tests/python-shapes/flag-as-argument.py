"""Each call is told the order."""


def add_key(heap, key, heap_type):
    heap.append(key)
    i = len(heap) - 1
    while i > 0:
        parent = (i - 1) // 2
        if heap_type == "Min" and heap[i] < heap[parent] or heap_type == "Max" and heap[i] > heap[parent]:
            heap[i], heap[parent] = heap[parent], heap[i]
        i = parent
