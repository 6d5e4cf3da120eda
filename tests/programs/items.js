// Functions, structs and their impl blocks. Each becomes callable once written, so nothing recurses.
import { Body, CALLER, binder } from "./body.js";
import { value } from "./control.js";
import { plainLet } from "./declarations.js";
import { braces, commaLines } from "./layout.js";
import { signature } from "./signatures.js";
import { lateUse, statements } from "./statements.js";
import { GENERIC as T, INT, STR, STRING, UNIT, box, option, shared, slice, tuple, unique, vec } from "./types.js";
import { borrows, isClone, isCopy, isDebug, isReference, isSequence, isSized, spell } from "./types.js";

const FUNCTION_NAMES = ["choose", "mix", "visit"];
const METHOD_NAMES = ["peek", "apply"];
const STRUCT_NAMES = ["Holder", "Record"];
const FIELD_NAMES = ["head", "body", "tail"];
const PARAMETER_NAMES = ["a", "b", "c"];

/** Parameters and results of generic functions. Each has a `T` that a place can name. */
const GENERIC_SHAPES = [
  [[T], T],
  [[T], UNIT],
  [[T], option(T)],
  [[T], box(T)],
  [[T, T], T],
  [[T, T], tuple(T, T)],
  [[shared(T)], shared(T)],
  [[unique(T)], shared(T)],
  [[shared(T), shared(T)], shared(T)],
  [[unique(T), T], UNIT],
  [[unique(vec(T)), T], UNIT],
  [[shared(slice(T))], shared(T)],
  [[unique(vec(T))], unique(T)],
  [[shared(vec(T))], option(shared(T))],
  [[unique(tuple(T, T))], unique(T)],
];

/** The references that can be had from a value that the function does not own. */
function obtainable(type, lenders = []) {
  const own = lenders.filter((lend) => lend === shared || type !== STR).map((lend) => lend(type));
  if (type === STRING && lenders.length > 0) return [...own, shared(STR)];
  if (type.kind === "shared") return [...own, ...obtainable(type.parts[0], [shared])];
  const isFrozen = lenders.length === 1;
  if (type.kind === "unique") return [...own, ...obtainable(type.parts[0], isFrozen ? lenders : [shared, unique])];
  const hasPlaces = isSequence(type) || ["tuple", "struct", "Box"].includes(type.kind);
  return hasPlaces ? [...own, ...type.parts.flatMap((part) => obtainable(part, lenders))] : own;
}

export function parameterType(body) {
  const lent = () => body.randomType(body.dice.chance(0.5) ? 0 : 1);
  return body.dice.attempt([
    [4, () => shared(lent())],
    [4, () => unique(lent())],
    [0.7, () => unique(shared(INT))],
    [2, () => body.randomType()],
  ]);
}

function resultType(body, inputs) {
  const { dice } = body;
  const reference = () => dice.pick(inputs.flatMap((type) => obtainable(type)));
  const wrapped = (wrap, type) => type && wrap(type);
  return dice.attempt([
    [7, reference],
    [2.5, () => UNIT],
    [1.5, () => INT],
    [0.7, () => wrapped((type) => tuple(type, dice.pick([INT, reference()])), reference())],
    [body.library, () => wrapped(option, reference())],
    [body.library * 1.5, () => dice.pick(inputs.flatMap((type) => [type, ...type.parts]).filter(isSized))],
    [0.3, () => body.randomType(1)],
  ]);
}

export function receiver(body, self) {
  const mutable = !isReference(self) && body.dice.chance(0.4);
  const variable = body.declare(self, { name: "self", mutable, parameter: true, source: CALLER });
  return { shared: "&self", unique: "&mut self" }[self.kind] ?? binder(variable);
}

function definition(program, callee) {
  const { name, parameters, result, generic, self } = callee;
  const { dice } = program;
  const body = new Body(program, result);
  const spelled = signature(body, callee);
  const inputs = self ? [receiver(body, self)] : [];
  for (const [at, type] of parameters.entries()) {
    const lasting = spelled.lasting[at];
    const source = lasting || body.slips(4) ? CALLER : body.level;
    const details = { name: PARAMETER_NAMES[at], mutable: dice.chance(0.2), parameter: true, lasting, source };
    inputs.push(`${binder(body.declare(type, details))}: ${spelled.parameters[at]}`);
  }
  const code = statements(body, result === UNIT ? dice.between(1, 2) : dice.pick([0, 0, 0, 1, 1, 2, 3]));
  body.named = [];
  if (result !== UNIT) code.push(value(body, result, { typed: true, outlive: CALLER }));
  const generics = [...spelled.lifetimes, ...(generic ? ["T"] : [])].join(", ");
  const arrow = result === UNIT ? "" : ` -> ${spelled.result}`;
  return `fn ${name}${generics && `<${generics}>`}(${inputs.join(", ")})${arrow} ${braces(code)}`;
}

export function freeFunction(program, at) {
  const { dice } = program;
  const types = new Body(program);
  const generic = program.tier > 1 && dice.chance(0.3);
  const inputs = dice.several(1, dice.pick([1, 2, 2, 3]), () => parameterType(types));
  if (inputs.length > 1 && dice.chance(0.4)) inputs[1] = dice.pick([inputs[0], ...inputs[0].parts.filter(isSized)]);
  const [parameters, result] = generic ? dice.pick(GENERIC_SHAPES) : [inputs, resultType(types, inputs)];
  const callee = { name: FUNCTION_NAMES[at], parameters, result, generic };
  const code = definition(program, callee);
  program.functions.push(callee);
  return code;
}

function method(program, owner, name) {
  const { dice } = program;
  const types = new Body(program);
  if (name === METHOD_NAMES[0] && dice.chance(0.15)) {
    const callee = { name: "new", parameters: owner.parts, result: owner, owner };
    const code = definition(program, callee);
    program.functions.push({ ...callee, name: `${owner.name}::new` });
    return code;
  }
  const use = dice.pick(["read", "read", "write", "write", "write", "take"]);
  const self = { read: shared(owner), write: unique(owner), take: owner }[use];
  const parameters = dice.several(0, 1, () => (dice.chance(0.6) ? dice.pick(owner.parts) : parameterType(types)));
  const callee = { name, use, self, owner, parameters, result: resultType(types, [self]) };
  const code = definition(program, callee);
  owner.methods.push(callee);
  return code;
}

function destructor(program, type) {
  const body = new Body(program, UNIT);
  const head = `fn drop(${receiver(body, unique(type))})`;
  return `${head} ${braces(statements(body, program.dice.between(0, 1)))}`;
}

/** A struct's declaration and its impl blocks. `leading` lists the types that its first fields must have. */
export function structItems(program, at, leading = []) {
  const { dice } = program;
  const types = new Body(program);
  const usual = [INT, STRING, shared(INT), shared(STR), unique(INT), shared(STRING)];
  const fieldType = () => (dice.chance(0.65) ? dice.pick(usual) : types.randomType(1));
  const parts = [...leading, ...dice.several(1, dice.pick([2, 2, 3]), fieldType)].slice(0, FIELD_NAMES.length);
  const drops = dice.chance(0.28);
  const clones = parts.every(isClone) && dice.chance(0.5);
  const copies = clones && !drops && parts.every(isCopy) && dice.chance(0.7);
  const shows = parts.every(isDebug) && dice.chance(0.75);
  const derives = [clones && "Clone", copies && "Copy", shows && "Debug"].filter(Boolean);
  const type = { kind: "struct", name: STRUCT_NAMES[at], parts, fields: FIELD_NAMES, derives, drops, methods: [] };
  program.structs.push(type);

  const named = (part) => spell(part, () => "'a");
  const attribute = derives.length > 0 ? `#[derive(${derives.join(", ")})]\n` : "";
  const fields = commaLines(parts.map((part, field) => `${FIELD_NAMES[field]}: ${named(part)}`));
  const methods = dice.several(0, at === 0 ? 2 : 0, (count) => method(program, type, METHOD_NAMES[count]));
  const impl = borrows(type) ? "impl<'a>" : "impl";
  return [
    `${attribute}struct ${named(type)} ${braces(fields)}`,
    methods.length > 0 && `${impl} ${named(type)} ${braces([methods.join("\n\n")])}`,
    drops && `${impl} Drop for ${named(type)} ${braces([destructor(program, type)])}`,
  ].filter(Boolean);
}

/** `main` starts with values that the other items can borrow. */
export function mainFunction(program) {
  const { dice, functions, structs } = program;
  const body = new Body(program, UNIT);
  const owned = (type) => (isReference(type) ? owned(type.parts[0]) : type);
  const asked = [...functions.flatMap(({ parameters, generic }) => (generic ? [] : parameters)).map(owned), ...structs];
  const starter = () =>
    dice.attempt([
      [2, () => dice.pick(asked.filter((type) => isSized(type) && type.kind !== "struct"))],
      [2, () => owned(body.randomType())],
    ]);
  const starters = [...dice.several(2, 3, starter).filter(isSized), ...structs];
  const code = [
    ...starters.map((type) => plainLet(body, type, 0)),
    ...statements(body, dice.between(2, program.tier > 3 ? 4 : 8)),
    ...program.lastStatements(body),
    ...dice.several(0, 2, () => lateUse(body)).filter(Boolean),
  ];
  return `fn main() ${braces(code)}`;
}
