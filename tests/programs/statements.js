import { binder } from "./body.js";
import { call, functionCall, index, methodCall } from "./calls.js";
import { block, conditional, earlyExit, forLoop, ifLet, match, plainLoop, value, whileLet } from "./control.js";
import { destructuringLet, inferredCollection, lateLet, plainLet } from "./declarations.js";
import { condition, expression, formatted } from "./expressions.js";
import { braces } from "./layout.js";
import { choosePlace, refill } from "./places.js";
import { INT, UNIT, borrows, isCopy, isDebug, isReference, isSequence, isSized, shared } from "./types.js";

const DEEPEST_LEVEL = 3;

const terminated = (code) => code && `${code};`;

export const canNest = (body) => body.level <= DEEPEST_LEVEL;

export function assignment(body, place = choosePlace(body, ({ type }) => isSized(type), "assign")) {
  if (!place) return undefined;
  const assigned = value(body, place.type, { typed: true, outlive: place.level });
  refill(place);
  return `${place.text} = ${assigned};`;
}

/** Repointing a reference is what makes lifetimes flow between variables. */
function repointing(body) {
  const isLocal = ({ variable }) => !variable.parameter || variable.lasting || body.slips(4);
  const place = choosePlace(body, (one) => isSized(one.type) && borrows(one.type) && isLocal(one), "assign");
  return place && assignment(body, place);
}

/** A block that points an outer reference at its own variable, which is fine unless the reference is used later. */
function innerTarget(body) {
  const place = choosePlace(body, ({ type }) => isReference(type) && isSized(type.parts[0]), "assign");
  return (
    place &&
    body.nested(() => {
      const [type] = place.type.parts;
      const initial = expression(body, type, { fuel: 0, extended: true });
      const target = body.declare(type, { mutable: place.type.kind === "unique" });
      const pointing = `${place.text} = &${binder(target)};`;
      return braces([`let ${binder(target)} = ${initial};`, pointing, ...statements(body, body.dice.between(0, 2))]);
    })
  );
}

function overwriting(body) {
  const place = choosePlace(body, ({ type }) => isSized(type) && !borrows(type), "assign");
  return place && assignment(body, place);
}

function compoundAssignment(body) {
  const place = choosePlace(body, ({ type }) => type === INT, "write");
  const operand = () => expression(body, body.dice.chance(0.08) ? shared(INT) : INT, { fuel: 1 });
  return place && `${place.text} ${body.dice.pick(["+=", "+=", "-=", "*="])} ${operand()};`;
}

function elementAssignment(body) {
  const place = choosePlace(body, ({ type }) => isSequence(type), "write");
  const element = () => expression(body, place.type.parts[0], { typed: true, outlive: place.level });
  return place && `${place.receiver}[${index(body)}] = ${element()};`;
}

function dropping(body) {
  const place = choosePlace(body, ({ type }) => isSized(type) && !isCopy(type), "take");
  return place && `${call(body, "drop", [place.text])};`;
}

function discarding(body) {
  const place = choosePlace(body, ({ type }) => isSized(type), "read");
  return place && `let _ = ${place.text};`;
}

/** Uses a variable that holds a reference, which keeps its loans alive up to here. */
export function lateUse(body) {
  body.named = [];
  const holdsLoan = ({ type, variable }) => borrows(variable.type) && isSized(type) && isDebug(type);
  const place = choosePlace(body, (one) => holdsLoan(one) && (one.steps === 0 || !isReference(one.type)), "read");
  return place && `${formatted(body, "println", [place])};`;
}

function draft(body) {
  const { library } = body;
  body.named = [];
  const nests = canNest(body) ? 1 / body.level : 0;
  const changes = ({ use, result }) => use !== "read" || result === UNIT;
  return body.dice.attempt([
    [9, () => plainLet(body)],
    [1.2, () => destructuringLet(body)],
    [nests * 1.3, () => lateLet(body)],
    [3, () => repointing(body)],
    [3, () => overwriting(body)],
    [2.5, () => compoundAssignment(body)],
    [2, () => `${formatted(body, "println")};`],
    [1.5, () => lateUse(body)],
    [2.5, () => terminated(functionCall(body, undefined, { fuel: 2 }))],
    [0.2, () => discarding(body)],
    [nests * 2, () => conditional(body)],
    [nests, () => innerTarget(body)],
    [nests * 1.2, () => block(body)],
    [nests * (library ? 0.8 : 2), () => plainLoop(body)],
    [body.loop.breakable ? 2 : nests * 0.5, () => earlyExit(body)],
    [library * 6, () => terminated(methodCall(body, changes, { fuel: 2 })?.text)],
    [library * 1.3, () => dropping(body)],
    [library * 0.8, () => elementAssignment(body)],
    [library * 0.6, () => inferredCollection(body)],
    [library * 0.5, () => `assert!(${condition(body)});`],
    [library * nests * 4, () => match(body)],
    [library * nests * 2, () => ifLet(body)],
    [library * nests, () => whileLet(body)],
    [library * nests * 2, () => forLoop(body)],
    ...body.program.moreStatements(body),
  ]);
}

/** Drafts with a makeshift are mostly thrown away, or E0716 would crowd out the other errors. */
function statement(body) {
  const {
    makeshifts,
    opaques,
    variables: { length },
  } = body;
  const code = draft(body);
  const isKept = body.makeshifts === makeshifts || body.dice.chance(0.15);
  body.makeshifts = makeshifts;
  if (isKept) return code;
  body.variables.length = length;
  body.opaques = opaques;
  return statement(body);
}

export const statements = (body, count) => Array.from({ length: count }, () => statement(body));
