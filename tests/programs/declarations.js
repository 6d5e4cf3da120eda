// The forms of `let`.
import { binder } from "./body.js";
import { call } from "./calls.js";
import { value } from "./control.js";
import { condition, expression } from "./expressions.js";
import { braces } from "./layout.js";
import { methodsOf } from "./library.js";
import { pattern, scrutinee } from "./patterns.js";
import { places } from "./places.js";
import { statements } from "./statements.js";
import { BOOL, GENERIC, INT, STR, UNIT, map, shared, tuple, unique, vec } from "./types.js";
import { borrows, depth, isSized, mentions, spell, substitute } from "./types.js";

const DEEPEST_TYPE = 4;

/** Mostly a type that what is in scope can supply, so that variables depend on each other. */
function usefulType(body) {
  const { dice, program } = body;
  const near = dice.pick(places(body))?.type;
  const nearSized = near && isSized(near) ? near : undefined;
  const returned = (callee) => callee && callee.result !== UNIT && substitute(callee.result, nearSized ?? INT);
  const type = dice.attempt([
    [4, () => near && shared(near)],
    [3, () => near && near !== STR && unique(near)],
    [2, () => nearSized],
    [0.7, () => nearSized && tuple(dice.pick([shared, unique])(nearSized), body.randomType(1))],
    [3, () => returned(dice.pick(program.functions))],
    [body.library * 4, () => near && returned(dice.pick(near.methods ?? methodsOf(near)))],
    [2, () => body.randomType()],
    [0.1, () => BOOL],
  ]);
  return depth(type) <= DEEPEST_TYPE ? type : INT;
}

const isMutable = (body, type) => body.dice.chance(borrows(type) ? 0.65 : 0.85);

export function plainLet(body, type = usefulType(body), fuel = 2) {
  const { dice } = body;
  const typed = dice.chance(mentions(type, ({ kind }) => kind === "HashMap") ? 1 : 0.2);
  const initial = value(body, type, { fuel, typed, outlive: body.level, extended: true });
  // Code yet to be written counts on the names of parameters and of variables that are set late.
  const shadowable = body.variables.filter(({ parameter, late }) => !parameter && !late);
  const shadowed = dice.chance(0.04) && dice.pick(shadowable);
  const variable = body.declare(type, { mutable: isMutable(body, type), ...(shadowed && { name: shadowed.name }) });
  const isStatic = !mentions(type, (part) => part === GENERIC) && body.slips(2);
  const annotation = typed ? `: ${spell(type, () => (isStatic ? "'static" : undefined))}` : "";
  return `let ${binder(variable)}${annotation} = ${initial};`;
}

export function destructuringLet(body) {
  const hasFields = ({ kind }) => kind === "tuple" || kind === "struct";
  const built = () => {
    const type = tuple(usefulType(body), usefulType(body));
    return { type, text: expression(body, type, { outlive: body.level, extended: true }) };
  };
  const matched = body.dice.attempt([
    [3, () => scrutinee(body, hasFields)],
    [1, built],
  ]);
  return `let ${pattern(body, matched.type, matched, 1)} = ${matched.text};`;
}

/** A `let` without a value, and the code that sets the variable on some or all paths. */
export function lateLet(body) {
  const { dice, level } = body;
  const type = usefulType(body);
  const name = body.freshName(type);
  const typed = dice.chance(0.4);
  const details = { name, mutable: dice.chance(0.4), late: true };
  // Without an annotation, a use before the first assignment could be a type error.
  const variable = typed ? body.declare(type, { ...details, emptied: [`${name}/`] }) : undefined;
  const between = statements(body, dice.between(0, 1));
  const set = () => `${name} = ${expression(body, type, { typed, outlive: level })};`;
  const branch = (...last) => body.nested(() => braces([...statements(body, dice.between(0, 1)), set(), ...last]));
  const setting = dice.attempt([
    [3, set],
    [3, branch],
    [3, () => `if ${condition(body)} ${branch()} else ${branch()}`],
    [0.7, () => `loop ${body.looping(() => branch("break;"))}`],
    [body.slips(8) ? 6 : 0, () => `if ${condition(body)} ${branch()}`],
    [body.slips(4) ? 4 : 0, () => `while ${condition(body)} ${body.looping(branch)}`],
  ]);
  if (variable) variable.emptied = [];
  else body.declare(type, details);
  return [`let ${binder(details)}${typed ? `: ${spell(type)}` : ""};`, ...between, setting].join("\n");
}

/** An empty collection, whose type rustc infers from the first thing put in. */
export function inferredCollection(body) {
  const item = usefulType(body);
  const first = expression(body, item, { outlive: body.level });
  const isMap = body.dice.chance(0.35);
  const variable = body.declare(isMap ? map(item) : vec(item), { mutable: !body.slips() });
  const fill = call(body, `${variable.name}.${isMap ? "insert" : "push"}`, isMap ? ["1", first] : [first]);
  return `let ${binder(variable)} = ${variable.type.kind}::new();\n${fill};`;
}
