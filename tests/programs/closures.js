// Closures, and the functions, methods and threads that take them. A closure's shape is `{use, parameters, result}`,
// where `use` is what a call does to the closure: "read" for `Fn`, "write" for `FnMut` and "take" for `FnOnce`.
import { CALLER, binder } from "./body.js";
import { call } from "./calls.js";
import { condition, expression } from "./expressions.js";
import { freeFunction, structItems } from "./items.js";
import { braces } from "./layout.js";
import { factory, lastUses, opaqueCall, opaqueLet, opaqueStatements, useOpaque } from "./opaque.js";
import { choosePlace, explicit, places } from "./places.js";
import { canNest, statements } from "./statements.js";
import { BOOL, GENERIC, INT, STRING, UNIT, box, dyn, option, shared, unique, vec } from "./types.js";
import { borrows, depth, isCopy, isObject, isSequence, isSized, mentions, same, spell } from "./types.js";

const TRAITS = { read: "Fn", write: "FnMut", take: "FnOnce" };
const RUNNERS = { read: "run", write: "run_mut", take: "run_once" };

/** Functions that take closures. A program gets those that it calls. */
const UTILITIES = {
  run: "fn run<R>(f: impl Fn() -> R) -> R { f() }",
  run_mut: "fn run_mut<R, F: FnMut() -> R>(mut f: F) -> R { f() }",
  run_once: "fn run_once<R, F>(f: F) -> R where F: FnOnce() -> R { f() }",
  keep: "fn keep<F: FnMut() + 'static>(_f: F) {}",
  lend: "fn lend<T, R>(value: &T, f: impl FnOnce(&T) -> R) -> R { f(value) }",
  lend_mut: "fn lend_mut<T, R>(value: &mut T, mut f: impl FnMut(&mut T) -> R) -> R { f(value) }",
  project: "fn project<T, U: ?Sized>(value: &T, f: impl Fn(&T) -> &U) -> &U { f(value) }",
};

export function utilitiesFor(code) {
  return Object.keys(UTILITIES)
    .filter((name) => new RegExp(`\\b${name}\\(`).test(code))
    .map((name) => UTILITIES[name]);
}

const shape = (use, parameters, result) => ({ use, parameters, result });

/** Nothing that borrows from what an `FnMut` closure changes may leave it. */
function useFor(body, result) {
  if (!borrows(result) || body.slips(6)) return body.dice.pick(["read", "read", "write", "write", "write", "take"]);
  return mentions(result, ({ kind }) => kind === "unique") ? "take" : "read";
}

function bound({ use, parameters, result }) {
  const inputs = parameters.map((type) => spell(type)).join(", ");
  return `${TRAITS[use]}(${inputs})${result === UNIT ? "" : ` -> ${spell(result)}`}`;
}

/** Writes code as the inside of a closure, which no `return` or `break` leaves. */
function within(body, { use, result }, write) {
  const outer = { result: body.result, loop: body.loop, changeable: body.changeable };
  body.result = result;
  // As in a loop, what is outside should not be moved by a closure that can be called again.
  body.loop = { level: use === "take" ? body.loop.level : body.level + 1, breakable: false };
  if (use === "read") body.changeable = body.level + 1;
  const code = body.nested(write);
  Object.assign(body, outer);
  return code;
}

/** Notes that a `move` closure has taken the variables that its code names. */
function moveInto(body, code) {
  const isNamed = ({ name }) => new RegExp(`\\b${name}\\b`).test(code);
  for (const variable of body.variables.filter(isNamed)) {
    if (!isCopy(variable.type)) variable.emptied.push(`${variable.name}/`);
  }
  for (const opaque of body.opaques.filter(isNamed)) opaque.moved = true;
}

/**
 * A closure of a shape. `inferred` says that rustc knows the parameters' types, `escapes` that the closure outlives the
 * function's variables, and `outlive` is the level of the block in which its result should stay valid.
 */
function closure(body, wanted, { inferred = false, escapes = false, outlive = body.level } = {}) {
  const { dice } = body;
  const { use, parameters, result } = wanted;
  const moves = escapes ? dice.chance(0.8) : dice.chance(borrows(result) ? 0.05 : 0.25);
  const code = within(body, wanted, () => {
    const inputs = parameters.map((type) => {
      const variable = body.declare(type, {
        mutable: dice.chance(0.2),
        parameter: true,
        ...(inferred && { source: body.level - 1 }),
      });
      return inferred && dice.chance(0.85) ? binder(variable) : `${binder(variable)}: ${spell(type)}`;
    });
    const fewest = result === UNIT || use === "write" ? 1 : 0;
    const lines = statements(body, canNest(body) ? dice.between(fewest, fewest + 1) : 0);
    const typed = result !== UNIT && (lines.join().includes("return") || dice.chance(0.15));
    const fuel = canNest(body) ? 1 : 0;
    if (result !== UNIT)
      lines.push(result === BOOL ? condition(body, 0) : expression(body, result, { fuel, typed, outlive }));
    const head = `|${inputs.join(", ")}|${typed ? ` -> ${spell(result)}` : ""}`;
    return `${head} ${typed || result === UNIT || lines.length > 1 ? braces(lines) : lines[0]}`;
  });
  if (moves) moveInto(body, code);
  return moves ? `move ${code}` : code;
}

/** A type that something in scope has, or a reference to one. */
function nearbyType(body) {
  const near = body.dice.pick(places(body).filter(({ type }) => isSized(type) && depth(type) <= 2))?.type ?? INT;
  return body.dice.pick([near, near, near, shared(near), shared(near), unique(near)]);
}

function closureLet(body) {
  const { dice } = body;
  const parameters = dice.several(0, 1, () => nearbyType(body));
  const result = dice.chance(0.45) ? UNIT : nearbyType(body);
  // A result that borrows from a parameter is refused, since no bound ties their lifetimes together.
  const isRefused = borrows(result) && parameters.some(borrows) && !body.slips(6);
  const use = useFor(body, result);
  const wanted = shape(use, isRefused ? [] : parameters, result);
  return opaqueLet(body, "closure", [wanted], closure(body, wanted));
}

/** Hands a closure's variable to a function. Asking more of it than it can do is how E0525 comes about. */
function passing(body) {
  const isPlain = ({ kind, methods }) => kind === "closure" && methods[0].parameters.length === 0;
  const opaque = body.dice.pick(body.opaques.filter(isPlain));
  if (!opaque) return undefined;
  const name = useOpaque(body, opaque, "take");
  return name && `${RUNNERS[body.slips() ? "read" : body.dice.pick([opaque.methods[0].use, "take"])]}(${name});`;
}

/** Writes code that mostly leaves alone a variable that is lent meanwhile. */
function avoiding(body, { variable }, write) {
  const { emptied } = variable;
  if (body.dice.chance(0.8)) variable.emptied = [`${variable.name}/`];
  const code = write();
  variable.emptied = emptied;
  return code;
}

const isOption = ({ kind }) => kind === "Option";
const isVec = ({ kind }) => kind === "Vec";

/**
 * The library's methods that take a closure and give a value of the type. `fits` tests the receiver's type, and `takes`
 * gives the closure's shape for the type of the receiver's items. In `text`, an `@` stands for the closure.
 */
function libraryMethods(type) {
  const [part] = type.parts;
  const methods = [];
  const add = (weight, fits, use, text, takes) => methods.push({ weight, fits, use, text, takes });
  const mayHoldResult = (one) => same(one, option(type));
  add(3, mayHoldResult, "take", "unwrap_or_else(@)", () => shape("take", [], type));
  if (type.kind === "unique") {
    const mayHoldTarget = (one) => same(one, option(part));
    add(4, mayHoldTarget, "write", "get_or_insert_with(@)", (item) => shape("take", [], item));
  }
  if (isOption(type)) {
    const lendsPart = (one) => isSequence(one) && same(shared(one.parts[0]), part);
    add(4, isOption, "take", "map(@)", (item) => shape("take", [item], part));
    add(3, isOption, "read", "as_ref().and_then(@)", (item) => shape("take", [shared(item)], type));
    add(6, lendsPart, "read", "iter().find(@)", () => shape("write", [shared(part)], BOOL));
  }
  if (isVec(type)) {
    add(5, isSequence, "read", "iter().map(@).collect::<Vec<_>>()", (item) => shape("write", [shared(item)], part));
  }
  if (type === INT) {
    add(3, isSequence, "read", "iter().fold(0, @)", (item) => shape("write", [INT, shared(item)], INT));
  }
  if (type === UNIT) {
    add(3, isSequence, "write", "iter_mut().for_each(@)", (item) => shape("write", [unique(item)], UNIT));
    add(2, isSequence, "write", "sort_by_key(@)", (item) => shape("write", [shared(item)], INT));
    add(3, isVec, "write", "retain(@)", (item) => shape("write", [shared(item)], BOOL));
  }
  return methods;
}

/** A call that takes a closure and gives a value of the type, which may be `()`. */
function higherOrderCall(body, type, { outlive = Infinity } = {}) {
  const callback = (wanted) => closure(body, wanted, { inferred: true, outlive });
  const withPlace = (fits, use, write) => {
    const place = choosePlace(body, (one) => fits(one.type), use, borrows(type) ? { outlive } : {});
    return place && avoiding(body, place, () => write(place));
  };
  const running = () => {
    const use = useFor(body, type);
    return call(body, RUNNERS[use], [callback(shape(use, [], type))]);
  };
  const lending = (name, lend, use) =>
    withPlace(isSized, lend === unique ? "write" : "read", (place) => {
      const lent = `&${lend === unique ? "mut " : ""}${place.text}`;
      return call(body, name, [lent, callback(shape(use, [lend(place.type)], type))]);
    });
  const calling = ({ fits, use, text, takes }) =>
    withPlace(fits, use, (place) => {
      const [before, after] = text.split("@");
      return `${explicit(place)}.${before}${callback(takes(place.type.parts[0]))}${after}`;
    });
  // Only `project` lets the result borrow from what is lent.
  const lendingWeight = () => (!borrows(type) || body.slips(4) ? 0.7 : 0);
  return body.dice.attempt([
    [1.5, running],
    [lendingWeight(), () => lending("lend", shared, "take")],
    [lendingWeight(), () => lending("lend_mut", unique, "write")],
    [type.kind === "shared" && !isObject(type) ? 1 : 0, () => lending("project", shared, "read")],
    ...libraryMethods(type).map((method) => [method.weight, () => calling(method)]),
  ]);
}

/** An iterator that holds a closure and is advanced later. */
function lazyIterator(body) {
  const place = choosePlace(body, ({ type }) => isSequence(type), "read");
  if (!place) return undefined;
  const item = shared(place.type.parts[0]);
  const filters = body.dice.chance(0.4);
  const wanted = filters ? shape("write", [shared(item)], BOOL) : shape("write", [item], body.dice.pick([INT, item]));
  const callback = avoiding(body, place, () => closure(body, wanted, { inferred: true }));
  const initial = `${place.receiver}.iter().${filters ? "filter" : "map"}(${callback})`;
  const next = { name: "next", ...shape("write", [], option(filters ? item : wanted.result)) };
  return opaqueLet(body, "impl", [next], initial);
}

/** Neither a trait object nor a `T` is known to be `Send`. */
function canSend(body) {
  return (
    body.program.objects.length === 0 && !body.variables.some(({ type }) => mentions(type, (part) => part === GENERIC))
  );
}

function scopedThreads(body) {
  const task = shape("take", [], UNIT);
  const spawned = () => [`scope.spawn(${closure(body, task)});`, ...statements(body, body.dice.between(0, 1))];
  return `std::thread::scope(|scope| ${within(body, task, () => braces(body.dice.several(1, 2, spawned).flat()))});`;
}

/** The kinds of statement that write or use a closure. `share` scales how often one is written. */
export function closureStatements(body, share = 1) {
  const nests = body.level <= 2 ? share / body.level ** 2 : 0;
  const threads = canSend(body) ? nests : 0;
  const escaping = (name, use) => `${name}(${closure(body, shape(use, [], UNIT), { escapes: true })});`;
  return [
    [nests * 20, () => closureLet(body)],
    [nests * 6, () => higherOrderCall(body, UNIT)?.concat(";")],
    [nests * 3, () => lazyIterator(body)],
    [nests * 0.7, () => escaping("keep", "write")],
    [threads * 2, () => escaping("std::thread::spawn", "take")],
    [body.level === 1 ? threads * 3 : 0, () => scopedThreads(body)],
    [2, () => passing(body)],
    ...opaqueStatements(body),
  ];
}

export const closureExpressions = (body, type, wish, share = 1) => [
  [wish.fuel > 0 ? 5 : 0, () => opaqueCall(body, type, wish.fuel)],
  [wish.fuel > 1 && body.level <= 2 ? share * 1.5 : 0, () => higherOrderCall(body, type, wish)],
];

/** A shape that can be spelled in a bound without naming a lifetime. */
function plainShape(dice, uses) {
  const parameters = dice.several(0, 1, () => dice.pick([INT, STRING, shared(INT), unique(INT), unique(vec(INT))]));
  return shape(dice.pick(uses), parameters, dice.pick([UNIT, INT, INT, STRING]));
}

function closureFactory(program) {
  const wanted = plainShape(program.dice, ["read", "write", "write", "take"]);
  const write = (body) => closure(body, wanted, { inferred: true, escapes: true });
  return factory(program, { name: "make", bound: bound(wanted), methods: [wanted], write });
}

/** The items of tier 4. Some programs have boxed closures among the types of their variables, fields and results. */
export function closureItems(program) {
  const { dice } = program;
  if (dice.chance(0.3)) {
    const wanted = plainShape(dice, ["read", "write"]);
    const write = (body, { outlive }) => closure(body, wanted, { escapes: outlive === CALLER });
    program.objects.push(box(dyn(bound(wanted), { methods: [wanted], write })));
  }
  return [
    ...(dice.chance(0.35) ? structItems(program, 0) : []),
    ...(dice.chance(0.3) ? [freeFunction(program, 0)] : []),
    ...(dice.chance(0.3) ? [closureFactory(program)] : []),
  ];
}

export const closureTier = {
  moreStatements: closureStatements,
  moreExpressions: closureExpressions,
  lastStatements: lastUses,
  telltale: /let (mut )?f\d|\bmake\(|dyn |thread|\.iter\(\)\.|lend/,
};
