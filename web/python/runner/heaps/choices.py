"""Reads the comment by which the user corrects what was found, such as `# faultline: class=MaxHeap extract=poll`."""

import re
from dataclasses import dataclass, field

from .plan import JOBS

NONE = "none"
COMMENT = re.compile(r"^#\s*faultline:(.*)$", re.MULTILINE)


@dataclass
class Choices:
    # The class that is the heap, or `NONE` for the functions outside any class. It is empty if the user has not said.
    heap: str = ""
    # For some jobs, the name of the function that does it, or `NONE`.
    functions: dict[str, str] = field(default_factory=dict)
    # If this is given, only these jobs are tested, and those that have a function with the lab's own name.
    only: list[str] | None = None


def choices_in(text: str) -> Choices:
    """If a thing is said twice, the later one holds."""
    stated = dict(re.findall(r"(\w+)\s*=\s*([\w,]*)", " ".join(COMMENT.findall(text))))
    functions = {job: stated[job] for job in JOBS if stated.get(job)}
    return Choices(stated.get("class", ""), functions, stated["only"].split(",") if "only" in stated else None)
