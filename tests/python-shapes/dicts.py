"""The heap is a dict, and so is each of its elements."""


def new_heap():
    return {"jobs": [], "count": 0}


def enqueue(heap, job):
    jobs, i = heap["jobs"], heap["count"]
    jobs.append(job)
    heap["count"] += 1
    while i > 0 and jobs[i]["urgency"] > jobs[(i - 1) // 2]["urgency"]:
        jobs[i], jobs[(i - 1) // 2] = jobs[(i - 1) // 2], jobs[i]
        i = (i - 1) // 2
