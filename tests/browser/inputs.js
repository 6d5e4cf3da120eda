const range = (length, make) => Array.from({ length }, (_, index) => make(index));

/** The collector's lab with a single list of survivors. */
export const ONE_COLLECTION =
  "#/tenuring?survivors=1:1:20,2:2:25,3:3:10,4:4:30,5:1:1&capacity=100&ratio=50&max_threshold=15&v=2";

/** Most objects die young, and one in twenty lives on. */
export function largeWorkload(size = 200_000, collections = 1_000) {
  const object = (id, birth) => [
    id,
    800 + 100 * (id % 90),
    birth,
    id % 20 ? birth + [0, 0, 0, 1, 1, 2, 5][id % 7] : null,
  ];
  const objects = range(size, (id) => object(id, 1 + Math.floor((id * collections) / size)));
  return {
    objects,
    capacity: (size / collections) * 12_000,
    ratio: 50,
    max_threshold: 15,
    collections,
    timing: "hotspot",
  };
}

/** An input of so many items; by default, as many as the lab takes. */
export function largeInput(lab, size = lab === "regions" ? 100_000 : 200_000) {
  if (lab === "heap") return { slots: range(size, (id) => [id, id]), index: 2 };
  if (lab === "tenuring") {
    return {
      survivors: range(size, (id) => [id, 1 + (id % 12), 8 + (id % 90)]),
      capacity: size * 40,
      ratio: 50,
      max_threshold: 15,
    };
  }
  return {
    regions: range(size, (id) => `r${id}`),
    edges: range(size - 1, (id) => [`r${id + 1}`, `r${id}`]),
    demands: { r0: [1] },
  };
}
