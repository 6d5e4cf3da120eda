// The methods that can be called on a type: the standard library's, and those of the program's structs.
import { BOOL, INT, SIZE, STR, STRING, UNIT, option, shared, slice, unique } from "./types.js";
import { isClone, isCopy, isReference, isSequence } from "./types.js";

/** Parameters that are not any value of a type: a small index, and a borrowed key. */
export const INDEX = { kind: "index", parts: [] };
export const KEY = { kind: "key", parts: [] };

const method =
  (use) =>
  (name, parameters, result = UNIT) => ({ name, use, parameters, result });
const [reads, writes, takes] = ["read", "write", "take"].map(method);
/** Marks a name that a pointer may have too, so that auto-deref could find the wrong method. */
const ambiguous = (one) => ({ ...one, ambiguous: true });

const measures = [reads("len", [], SIZE), reads("is_empty", [], BOOL)];
const textMethods = [...measures, reads("trim", [], shared(STR)), reads("to_string", [], STRING)];

const sequenceMethods = (item) => [
  ...measures,
  reads("first", [], option(shared(item))),
  reads("last", [], option(shared(item))),
  reads("get", [INDEX], option(shared(item))),
  writes("get_mut", [INDEX], option(unique(item))),
];

const OWN_METHODS = {
  str: () => textMethods,
  String: () => [
    ...textMethods,
    reads("as_str", [], shared(STR)),
    writes("push_str", [shared(STR)]),
    writes("clear", []),
  ],
  Vec: (item) => [
    writes("push", [item]),
    writes("insert", [INDEX, item]),
    writes("pop", [], option(item)),
    writes("remove", [INDEX], item),
    writes("clear", []),
    reads("as_slice", [], shared(slice(item))),
  ],
  Option: (item) => [
    reads("is_some", [], BOOL),
    reads("is_none", [], BOOL),
    takes("unwrap", [], item),
    writes("take", [], option(item)),
    ambiguous(reads("as_ref", [], option(shared(item)))),
    ambiguous(writes("as_mut", [], option(unique(item)))),
  ],
  HashMap: (item) => [
    ...measures,
    writes("insert", [INT, item], option(item)),
    writes("remove", [KEY], option(item)),
    writes("clear", []),
    reads("get", [KEY], option(shared(item))),
    writes("get_mut", [KEY], option(unique(item))),
    reads("contains_key", [KEY], BOOL),
  ],
};

export function methodsOf(type) {
  const worthCloning = isClone(type) && !isReference(type) && (!isCopy(type) || type.kind === "struct");
  return [
    ...(type.methods ?? OWN_METHODS[type.kind]?.(type.parts[0]) ?? []),
    ...(isSequence(type) ? sequenceMethods(type.parts[0]) : []),
    ...(worthCloning ? [ambiguous(reads("clone", [], type))] : []),
  ];
}
