// A trait of the program's own, its impls, and functions that take or return it as `dyn Trait` or `impl Trait`.
import { Body, CALLER, binder } from "./body.js";
import { closureExpressions, closureStatements } from "./closures.js";
import { value } from "./control.js";
import { plainLet } from "./declarations.js";
import { expression } from "./expressions.js";
import { freeFunction, receiver, structItems } from "./items.js";
import { braces } from "./layout.js";
import { object } from "./objects.js";
import { factory, lastUses } from "./opaque.js";
import { statements } from "./statements.js";
import { INT, STR, STRING, UNIT, box, dyn, shared, unique, vec } from "./types.js";
import { borrows, isObject, spell } from "./types.js";

/** The methods that each impl must write, for an associated type. */
const requiredMethods = (item) => [
  { name: "item", use: "read", parameters: [], result: shared(item), rest: ") -> &Self::Item" },
  { name: "item_mut", use: "write", parameters: [], result: unique(item), rest: ") -> &mut Self::Item" },
];

/** The methods that the trait may provide itself. */
const providedMethods = (item) => [
  {
    name: "put",
    use: "write",
    parameters: [item],
    result: UNIT,
    code: `fn put(&mut self, item: Self::Item) ${braces(["*self.item_mut() = item;"])}`,
  },
  {
    name: "either",
    use: "read",
    parameters: [shared(item)],
    result: shared(item),
    code: `fn either<'a>(&'a self, other: &'a Self::Item) -> &'a Self::Item ${braces(["if true { self.item() } else { other }"])}`,
  },
  {
    name: "echo",
    use: "write",
    parameters: [shared(STR)],
    result: shared(STR),
    code: `fn echo<'a>(&mut self, text: &'a str) -> &'a str ${braces(["text"])}`,
  },
  {
    name: "refresh",
    use: "write",
    parameters: [],
    result: shared(item),
    code: `fn refresh(&mut self) -> &Self::Item ${braces(["self.item_mut()"])}`,
  },
];

const opening = ({ name, use }) => `fn ${name}(${use === "read" ? "&self" : "&mut self"}`;

/** An impl for the struct, whose first field is the item or points to it. */
function structImpl(program, owner, item) {
  const methods = requiredMethods(item).map((method) => {
    const body = new Body(program, method.result);
    receiver(body, method.use === "read" ? shared(owner) : unique(owner));
    const code = statements(body, program.dice.chance(0.15) ? 1 : 0);
    body.named = [];
    const field = `&${method.use === "read" ? "" : "mut "}${owner.parts[0] === item ? "" : "*"}self.head`;
    const tail = program.dice.chance(0.8) ? field : value(body, method.result, { typed: true, outlive: CALLER });
    return `${opening(method)}${method.rest} ${braces([...code, tail])}`;
  });
  const head = `impl${borrows(owner) ? "<'a>" : ""} Store for ${spell(owner, () => "'a")}`;
  return `${head} ${braces([`type Item = ${spell(item)};`, ...methods])}`;
}

/** The item is a store of itself. */
function itemImpl(item) {
  const methods = requiredMethods(item).map((method) => `${opening(method)}${method.rest} { self }`);
  return `impl Store for ${spell(item)} ${braces([`type Item = ${spell(item)};`, ...methods])}`;
}

/** A generic function that makes a trait object. It needs a bound to say how long its type parameter lives. */
function eraser(program, target) {
  const { dice } = program;
  const lifetime = dice.pick(["'a", "'a", "'static"]);
  const outlives = dice.chance(0.12) ? dice.pick(["", " + 'a"]) : ` + ${lifetime}`;
  const bound = `${target.bound}${outlives}`;
  const head = dice.pick([
    (result) => `fn erase<'a, S: ${bound}>(store: S) -> ${result}`,
    (result) => `fn erase<'a, S>(store: S) -> ${result} where S: ${bound}`,
    (result) => `fn erase<'a>(store: impl ${bound}) -> ${result}`,
  ]);
  program.functions.push({ name: "erase", parameters: [target.implementors[0]], result: box(target) });
  return `${head(spell(box(target), () => lifetime))} ${braces(["Box::new(store)"])}`;
}

/** A generic function whose body knows no more of its first parameter than the trait's methods. */
function genericUser(program, target, item) {
  const { dice } = program;
  const result = dice.pick([UNIT, shared(item), unique(item)]);
  const body = new Body(program, result);
  body.opaques = [{ name: "store", methods: target.methods, level: body.level }];
  const other = body.declare(item, { name: "a", mutable: true, parameter: true });
  const code = statements(body, dice.between(1, 3));
  if (result !== UNIT) code.push(result.kind === "shared" ? "store.item()" : "store.item_mut()");
  program.functions.push({ name: "consult", parameters: [unique(target.implementors[0]), item], result });
  const generics = `<S: ${target.bound}${dice.pick(["", "", " + ?Sized", " + 'static"])}>`;
  const arrow = result === UNIT ? "" : ` -> ${spell(result).replace(spell(item), "S::Item")}`;
  return `fn consult${generics}(store: &mut S, ${binder(other)}: ${spell(item)})${arrow} ${braces(code)}`;
}

function storeFactory(program, { bound, methods, implementors: [owner] }) {
  const write = (body) => expression(body, owner, { fuel: 1, outlive: CALLER });
  return factory(program, { name: "make", bound, methods, write, first: program.dice.pick([owner, ...owner.parts]) });
}

/** The items of tier 5. */
export function traitItems(program) {
  const { dice } = program;
  const item = dice.pick([INT, STRING, STRING, vec(INT)]);
  const struct = structItems(program, 0, [dice.pick([item, unique(item)])]);
  const [owner] = program.structs;
  const provided = providedMethods(item).filter(() => dice.chance(0.35));
  const methods = [...requiredMethods(item), ...provided];
  const declarations = requiredMethods(item).map((method) => `${opening(method)}${method.rest};`);
  const trait = `trait Store ${braces(["type Item;", ...declarations, ...provided.map(({ code }) => code)])}`;
  const impls = [structImpl(program, owner, item)];
  const implementors = [owner];
  if (dice.chance(0.4)) {
    impls.push(itemImpl(item));
    implementors.push(item);
  }
  owner.methods.push(...methods);
  const target = dyn(`Store<Item = ${spell(item)}>`, { methods, implementors });
  program.objects.push(box(target), box(target), shared(target), unique(target));
  return [
    trait,
    ...struct,
    ...impls,
    ...(dice.chance(0.35) ? [eraser(program, target)] : []),
    ...(dice.chance(0.2) ? [genericUser(program, target, item)] : []),
    ...(dice.chance(0.3) ? [storeFactory(program, target)] : []),
    ...(dice.chance(0.35) ? [freeFunction(program, 0)] : []),
  ];
}

/** How often closures are written, as a share of how often they are in tier 4. */
const CLOSURE_SHARE = 0.15;

export const traitTier = {
  moreStatements: (body) => [
    [body.program.objects.length > 0 ? 8 : 0, () => plainLet(body, body.dice.pick(body.program.objects))],
    ...closureStatements(body, CLOSURE_SHARE),
  ],
  moreExpressions: (body, type, wish) => [
    [isObject(type) ? 3 : 0, () => object(body, type, wish)],
    ...closureExpressions(body, type, wish, CLOSURE_SHARE),
  ],
  lastStatements: lastUses,
  telltale: /dyn |-> impl |consult/,
};
