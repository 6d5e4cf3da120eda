// Python as students write it.

/** The usual mistake. */
export const DOWN_ONLY = `def delete(a, i):
    last = a.pop()
    if i == len(a):
        return
    a[i] = last
    while 2 * i + 1 < len(a):
        c = 2 * i + 1
        if c + 1 < len(a) and a[c + 1] < a[c]:
            c += 1
        if a[i] <= a[c]:
            break
        a[i], a[c] = a[c], a[i]
        i = c
`;

export const SIFT_UP = `    while i and a[i] < a[(i - 1) // 2]:
        a[i], a[(i - 1) // 2] = a[(i - 1) // 2], a[i]
        i = (i - 1) // 2
`;
export const RIGHT_DELETE = DOWN_ONLY.replace("    a[i] = last\n", `$&${SIFT_UP}`);

/** Right, but it leaves another heap than the lab does. */
export const BY_SORTING = "def delete(a, i):\n    del a[i]\n    a.sort()\n";

export const SEVEN_KEYS = {
  slots: [
    ["a", 1],
    ["b", 5],
    ["c", 2],
    ["d", 7],
    ["e", 8],
    ["f", 3],
    ["g", 4],
  ],
  index: 4,
};

/** A delete with these lines as its body. */
export const deleting = (...lines) => `def delete(a, i):\n${lines.map((line) => `    ${line}\n`).join("")}`;

const sweeps = (passes) => `import sys
N = 2
def solve(regions, edges, equalities, demands, universal, forbidden):
    has = {r: set(demands.get(r, [])) for r in regions}
    for _ in range(${passes}):
        for a, b in edges:
            has[a] |= has[b]
    return [{r: sorted(has[r]) for r in regions}, []]
print(solve(['a', 'b', 'c', 'd'], [['a', 'b'], ['b', 'c'], ['c', 'd']], [], {'d': [N, N+1]}, {}, {}))
print(solve(['a'], [], [], {'a': [N]}, {}, {}))
raise SystemExit(1)
`;

/** A made-up case in the two forms of the Failure Map archive. */
export const CASE_PROGRAMS = [sweeps(1), sweeps(2)];
export const CASE_AS_JSON = JSON.stringify({
  implementations: { broken: { source: CASE_PROGRAMS[0] }, attempt: { source: CASE_PROGRAMS[1] } },
});
export const CASE_AS_PAGE = ["1 / The failure", "2 / The unsuccessful fix"]
  .map((heading, index) => `${heading}\nExit 1\n${CASE_PROGRAMS[index]}Boundary fixture\tActual\n`)
  .join("\n");

/** Lines that leave something behind in an interpreter. */
export const DISTURBING = {
  warnings: "import warnings; warnings.simplefilter('error')",
  decimal: "import decimal; decimal.getcontext().prec = 1",
  class: "import collections; collections.UserList.sort = lambda self: None",
  builtins: "import sys; sys.modules['builtins'].sorted = lambda keys: []",
  file: "open('/tmp/left', 'w').close()",
  runner: "import sys; sys.modules['faultline_runner.values'].Encoder.encode = lambda *given: [0]",
  javascript: "import js; js.Math.left = True",
};

/** Right, unless one of those has run in its interpreter. */
export const EASILY_DISTURBED = `import collections, decimal, js, os, warnings
${deleting(
  "warnings.warn('this is slow')",
  "assert decimal.Decimal(11) + 1 == 12 and not os.path.exists('/tmp/left') and not hasattr(js.Math, 'left')",
  "keys = collections.UserList(a[:i] + a[i + 1:])",
  "keys.sort()",
  "a[:] = keys[:len(sorted(keys))]",
)}`;

/** A max-heap from 1, with a driver. */
export const TASKS = `class Tasks:
    def __init__(self):
        self.heap = [None]

    def add(self, key):
        self.heap.append(key)
        i = len(self.heap) - 1
        while i > 1 and self.heap[i] > self.heap[i // 2]:
            self.heap[i], self.heap[i // 2] = self.heap[i // 2], self.heap[i]
            i //= 2

    def poll(self):
        a = self.heap
        a[1], a[-1] = a[-1], a[1]
        top, i = a.pop(), 1
        while 2 * i < len(a):
            c = 2 * i
            if c + 1 < len(a) and a[c + 1] > a[c]:
                c += 1
            if a[i] >= a[c]:
                break
            a[i], a[c] = a[c], a[i]
            i = c
        return top

tasks = Tasks()
for urgency in [40, 70, 20]:
    tasks.add(urgency)
print(tasks.poll())
`;

/** Its extract overlooks the right child when that is the last element. */
export const TASKS_WITH_A_SLIP = TASKS.replace("c + 1 < len(a) and", "c + 2 < len(a) and");

/** Right, but its insert sorts the whole list. */
export const SORTED_LINE = `class Line:
    def __init__(self):
        self.heap = []

    def add(self, key):
        self.heap.append(key)
        self.heap.sort()

    def take(self):
        return self.heap.pop(0)
`;
