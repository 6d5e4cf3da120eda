const range = (length, make) => Array.from({ length }, (_, index) => make(index));

/** An input of so many items; by default, as many as the lab takes. */
export function largeInput(lab, size = lab === "regions" ? 100_000 : 200_000) {
  if (lab === "heap") return { slots: range(size, (id) => [id, id]), index: 2 };
  if (lab === "tenuring") {
    return { survivors: range(size, (id) => [id, 1 + (id % 12), 8 + (id % 90)]), capacity: size * 40, ratio: 50, max_threshold: 15 };
  }
  return { regions: range(size, (id) => `r${id}`), edges: range(size - 1, (id) => [`r${id + 1}`, `r${id}`]), demands: { r0: [1] } };
}
