// A type is `{kind, parts}`, and has no lifetimes: they are chosen when a signature is spelled.

const simple = (kind) => ({ kind, parts: [] });
const around = (kind) => (part) => ({ kind, parts: [part] });

export const INT = simple("i32");
export const SIZE = simple("usize");
export const BOOL = simple("bool");
export const UNIT = simple("()");
export const STRING = simple("String");
export const STR = simple("str");
export const GENERIC = simple("T");
export const shared = around("shared");
export const unique = around("unique");
export const array = around("array");
export const slice = around("slice");
export const vec = around("Vec");
export const box = around("Box");
export const option = around("Option");
export const map = around("HashMap");
export const tuple = (...parts) => ({ kind: "tuple", parts });

/** A trait object. `bound` is its trait as it is spelled, and `details` say how it is made and what it can do. */
export const dyn = (bound, details) => ({ kind: "dyn", parts: [], bound, ...details });

export const ARRAY_LENGTH = 2;

export const isReference = (type) => type.kind === "shared" || type.kind === "unique";
export const isPointer = (type) => isReference(type) || type.kind === "Box";
export const isDyn = (type) => type.kind === "dyn";
export const isObject = (type) => isPointer(type) && isDyn(type.parts[0]);
export const isSized = (type) => type !== STR && type.kind !== "slice" && !isDyn(type);
export const isSequence = (type) => ["array", "slice", "Vec"].includes(type.kind);
export const mentions = (type, test) => test(type) || type.parts.some((part) => mentions(part, test));
export const borrows = (type) => mentions(type, (part) => isReference(part) || isDyn(part));
export const depth = (type) => (type.kind === "struct" ? 1 : 1 + Math.max(0, ...type.parts.map(depth)));
export const same = (one, other) => spell(one) === spell(other);

/** `lifetime(type)` names the lifetime of each reference or struct from left to right, or gives nothing to elide it. */
export function spell(type, lifetime = () => undefined) {
  const named = isReference(type) || (type.kind === "struct" && borrows(type)) ? lifetime(type) : undefined;
  if (type.kind === "struct") return named ? `${type.name}<${named}>` : type.name;
  if (isDyn(type)) return `dyn ${[type.bound, lifetime(type)].filter(Boolean).join(" + ")}`;
  const listed = type.parts.map((part) => spell(part, lifetime)).join(", ");
  const parts = isReference(type) && isObject(type) && listed.includes("+") ? `(${listed})` : listed;
  switch (type.kind) {
    case "shared":
      return `&${named ? `${named} ` : ""}${parts}`;
    case "unique":
      return `&${named ? `${named} ` : ""}mut ${parts}`;
    case "tuple":
      return `(${parts})`;
    case "array":
      return `[${parts}; ${ARRAY_LENGTH}]`;
    case "slice":
      return `[${parts}]`;
    case "HashMap":
      return `HashMap<i32, ${parts}>`;
    default:
      return parts ? `${type.kind}<${parts}>` : type.kind;
  }
}

export function lifetimeCount(type) {
  let count = 0;
  spell(type, (part) => void (count += isDyn(part) ? 0 : 1));
  return count;
}

export function isCopy(type) {
  if (type.kind === "struct") return type.derives.includes("Copy");
  if (["tuple", "array", "Option"].includes(type.kind)) return type.parts.every(isCopy);
  return type.kind === "shared" || [INT, SIZE, BOOL].includes(type);
}

export function isClone(type) {
  if (type.kind === "struct") return type.derives.includes("Clone");
  if (type.kind === "shared") return true;
  return type.kind !== "unique" && type !== GENERIC && isSized(type) && type.parts.every(isClone);
}

export function isDebug(type) {
  if (isDyn(type)) return false;
  return type.kind === "struct" ? type.derives.includes("Debug") : type !== GENERIC && type.parts.every(isDebug);
}

export function isDisplay(type) {
  return isPointer(type) ? isDisplay(type.parts[0]) : [INT, SIZE, BOOL, STRING, STR].includes(type);
}

export function substitute(type, argument) {
  if (type === GENERIC) return argument;
  if (type.kind === "struct" || type.parts.length === 0) return type;
  return { ...type, parts: type.parts.map((part) => substitute(part, argument)) };
}

export const subterms = (type) => [type, ...type.parts.flatMap(subterms)];

/** Whether a reference to `from` coerces to a reference to `to`. */
export function derefsTo(from, to) {
  if (same(from, to) || (from === STRING && to === STR)) return true;
  if (isDyn(to)) return false;
  if (isSequence(from) && to.kind === "slice") return same(from.parts[0], to.parts[0]);
  return isPointer(from) && from.parts[0].kind !== "array" && derefsTo(from.parts[0], to);
}

/** A type of the tier. Few leaves are used, so that the values of a program fit each other. */
export function randomType(dice, tier, structs, levels = 2) {
  const part = () => randomType(dice, tier, structs, levels - 1);
  const nested = levels > 0 ? 1 : 0;
  const library = tier > 1 ? 1 : 0;
  return dice.attempt([
    [tier === 1 ? 8 : 4, () => INT],
    [nested * 3, () => shared(part())],
    [nested * 2, () => unique(part())],
    [nested * (tier === 1 ? 2.5 : 1.2), () => tuple(part(), part())],
    [library * 4, () => STRING],
    [library * 5, () => dice.pick(structs)],
    [library, () => shared(STR)],
    [library * nested * 3, () => vec(part())],
    [library * nested * 4, () => option(part())],
    [library * nested, () => box(part())],
    [library * nested, () => array(part())],
    [library * nested * 0.5, () => dice.pick([shared, shared, unique])(slice(part()))],
    [levels > 1 ? library : 0, () => map(part())],
  ]);
}
