"""The driver adds the unused first place, and the key is an optional field of the elements."""


class Job:
    def __init__(self, name, owner=None, priority=0):
        self.name, self.owner, self.priority = name, owner, priority


class Heap:
    def __init__(self):
        self.jobs = []

    def add(self, job):
        self.jobs.append(job)
        i = len(self.jobs) - 1
        while i > 1 and self.jobs[i].priority > self.jobs[i // 2].priority:
            self.jobs[i], self.jobs[i // 2] = self.jobs[i // 2], self.jobs[i]
            i //= 2


heap = Heap()
heap.jobs = [None]
heap.add(Job("print", priority=3))
