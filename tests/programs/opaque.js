// Variables whose types have no name: closures, and what functions return as `impl Trait`. No other value has such a
// type, so they are kept apart from the body's other variables. All that is known of one is its methods.
import { Body, CALLER, binder } from "./body.js";
import { call } from "./calls.js";
import { expression } from "./expressions.js";
import { parameterType } from "./items.js";
import { braces } from "./layout.js";
import { statements } from "./statements.js";
import { UNIT, borrows, same, spell } from "./types.js";

const PARAMETER_NAMES = ["a", "b"];
const LIFETIMES = ["'a", "'b"];

/** A `let` for the value. `kind` is "closure" or "impl". */
export function opaqueLet(body, kind, methods, initial) {
  const changes = methods.some(({ use }) => use === "write");
  const mutable = (changes || (kind === "closure" && body.dice.chance(0.5))) && !body.slips(2);
  const opaque = { name: body.freshName({ kind }), kind, mutable, methods, level: body.level };
  body.opaques = [...body.opaques, opaque];
  return `let ${binder(opaque)} = ${initial};`;
}

/** A variable that seems to allow the use: "read", "write" or "take". */
export function useOpaque(body, opaque, use) {
  const canChange = opaque.level >= body.changeable;
  const isAllowed = { read: true, write: canChange, take: canChange && opaque.level >= body.loop.level }[use];
  if ((opaque.moved || !isAllowed) && !body.slips(3)) return undefined;
  if (use === "take") opaque.moved = true;
  return opaque.name;
}

/** A call of one of the variables or of its methods, with the given result if there is one. */
export function opaqueCall(body, wanted, fuel = 1) {
  const offers = body.opaques.flatMap((opaque) => opaque.methods.map((method) => ({ opaque, ...method })));
  const offer = body.dice.pick(offers.filter(({ result }) => !wanted || same(result, wanted)));
  const receiver = offer && useOpaque(body, offer.opaque, offer.use);
  if (!receiver) return undefined;
  const values = offer.parameters.map((type) => expression(body, type, { fuel: fuel - 1, typed: true }));
  return call(body, offer.name ? `${receiver}.${offer.name}` : receiver, values);
}

/** Uses a variable, which keeps what it captured borrowed up to here. */
function opaqueUse(body) {
  body.named = [];
  return opaqueCall(body)?.concat(";");
}

/** Keeps a call's result, which may borrow from the variable or from what that captured. */
function keptResult(body) {
  const type = body.dice.pick(body.opaques.flatMap(({ methods }) => methods))?.result;
  const initial = type && type !== UNIT && opaqueCall(body, type);
  return initial && `let ${binder(body.declare(type, { mutable: true }))} = ${initial};`;
}

function moving(body) {
  const opaque = body.dice.pick(body.opaques);
  const name = opaque && useOpaque(body, opaque, "take");
  if (!name) return undefined;
  return body.dice.chance(0.5) ? `drop(${name});` : opaqueLet(body, opaque.kind, opaque.methods, name);
}

function factoryCall(body) {
  const callee = body.dice.pick(body.program.factories);
  if (!callee) return undefined;
  const values = callee.parameters.map((type) => expression(body, type, { fuel: 1, typed: true, outlive: body.level }));
  return opaqueLet(body, "impl", callee.methods, call(body, callee.name, values));
}

export const opaqueStatements = (body) => [
  [9, () => opaqueUse(body)],
  [4, () => keptResult(body)],
  [1, () => moving(body)],
  [6, () => factoryCall(body)],
];

export const lastUses = (body) => body.dice.several(0, 2, () => opaqueUse(body)).filter(Boolean);

/** What follows the trait in `impl Trait`. Before edition 2024, only the lifetimes named there may be captured. */
function captures(body, lifetimes) {
  const listed = ` + use<${lifetimes.join(", ")}>`;
  if (body.dice.chance(0.12))
    return body.dice.pick(["", " + 'static", " + use<>", ...lifetimes.map((name) => ` + use<${name}>`)]);
  if (lifetimes.length === 0) return body.dice.pick(["", "", " + 'static", listed]);
  return body.dice.pick([listed, ` + ${lifetimes[0]}`, body.program.edition >= 2024 ? "" : listed]);
}

/**
 * A function that returns `impl` and the `bound`, which has the `methods`. `write(body)` gives the returned value, and
 * `first` is the type of the first parameter if that matters.
 */
export function factory(program, { name, bound, methods, write, first }) {
  const { dice } = program;
  const body = new Body(program, UNIT);
  const parameters = dice.several(1, 2, (at) => (at === 0 && first) || parameterType(body));
  const inputs = parameters.map((type, at) => {
    const details = { name: PARAMETER_NAMES[at], mutable: dice.chance(0.7), parameter: true, lasting: true };
    const lifetime = at > 0 && dice.chance(0.25) ? "'b" : "'a";
    return `${binder(body.declare(type, { ...details, source: CALLER }))}: ${spell(type, () => lifetime)}`;
  });
  const lifetimes = parameters.some(borrows) ? LIFETIMES.filter((one) => inputs.join().includes(one)) : [];
  // An early return would need a value of the type that has no name.
  let code;
  do {
    code = body.nested(() => statements(body, dice.between(0, 1)));
  } while (code.join().includes("return"));
  const generics = lifetimes.length > 0 ? `<${lifetimes.join(", ")}>` : "";
  const head = `fn ${name}${generics}(${inputs.join(", ")}) -> impl ${bound}${captures(body, lifetimes)}`;
  const definition = `${head} ${braces([...code, write(body)])}`;
  program.factories.push({ name, parameters, methods });
  return definition;
}
