"""Finds the heap in the user's code, however it is written, and writes an adapter through which the lab can drive it.

`examine` is where finding starts. Its result is a `Plan`, which `LiveHeap` carries out.
"""
