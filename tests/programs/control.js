// Blocks, branches and loops, as statements and as values.
import { CALLER } from "./body.js";
import { index } from "./calls.js";
import { condition, expression } from "./expressions.js";
import { braces, indent } from "./layout.js";
import { pattern, scrutinee } from "./patterns.js";
import { choosePlace } from "./places.js";
import { assignment, canNest, statements } from "./statements.js";
import { INT, SIZE, UNIT, isSequence, shared, tuple, unique } from "./types.js";

const isOption = ({ kind }) => kind === "Option";
const few = (body, least = 1, most = 2) => statements(body, body.dice.between(least, most));

export const block = (body, most = 3) => body.nested(() => braces(few(body, 1, most)));

export const returned = (body) => expression(body, body.result, { typed: true, outlive: CALLER });

function jump(body) {
  if (body.loop.breakable && body.dice.chance(0.85)) return body.dice.pick(["break;", "break;", "continue;"]);
  return body.result === UNIT ? "return;" : `return ${returned(body)};`;
}

/** The statements of a branch, which now and then leaves. */
const branch = (body, least = 1) => braces([...few(body, least), ...(body.dice.chance(0.12) ? [jump(body)] : [])]);

const otherwise = (body) => (body.dice.chance(0.35) ? ` else ${body.nested(() => branch(body))}` : "");

export const conditional = (body) => `if ${condition(body)} ${body.nested(() => branch(body))}${otherwise(body)}`;

export function earlyExit(body) {
  return `if ${condition(body)} ${body.nested(() => braces([...few(body, 0, 1), jump(body)]))}`;
}

export function plainLoop(body) {
  if (body.dice.chance(0.55)) return `while ${condition(body)} ${body.looping(() => braces(few(body, 1, 3)))}`;
  const exit = () => (body.dice.chance(0.2) ? "break;" : `if ${condition(body)} ${braces(["break;"])}`);
  return `loop ${body.looping(() => braces([...few(body), exit(), ...few(body, 0, 1)]))}`;
}

const somePattern = (body, matched) => `Some(${pattern(body, matched.type.parts[0], matched)})`;

/** What may follow a `let` in a condition. Only edition 2024 has let chains. */
function chained(body) {
  if (body.program.edition < 2024 || body.dice.chance(0.5)) return "";
  const matched = body.dice.chance(0.6) && scrutinee(body, isOption);
  return matched ? ` && let ${somePattern(body, matched)} = ${matched.text}` : ` && (${condition(body, 0)})`;
}

const binding = (body, matched) => `let ${somePattern(body, matched)} = ${matched.text}${chained(body)}`;

export function ifLet(body) {
  const matched = scrutinee(body, isOption);
  return matched && `if ${body.nested(() => `${binding(body, matched)} ${branch(body)}`)}${otherwise(body)}`;
}

export function whileLet(body) {
  const matched = scrutinee(body, isOption);
  return matched && body.looping(() => `while ${binding(body, matched)} ${branch(body)}`);
}

/** A guard. One that assigns to what is matched is how E0510 comes about. */
function guard(body, { place }) {
  if (!body.dice.chance(place ? 0.5 : 0.15)) return ` if ${condition(body, 0)}`;
  const target = body.dice.chance(0.7) ? place : undefined;
  const effects = body.nested(() => [assignment(body, target) ?? [], condition(body, 0)].flat());
  return `\n${indent(`if ${braces(effects)}`)}`;
}

/** `armValue` writes what follows each arrow. */
export function match(body, armValue = () => branch(body, 0)) {
  const matched = scrutinee(body, isOption) ?? (body.dice.chance(0.4) && scrutinee(body, (type) => type === INT));
  if (!matched) return undefined;
  const arm = (head) => body.nested(() => `${head()} => ${armValue()}`);
  const special = () => (matched.type === INT ? `${body.dice.between(0, 9)}` : somePattern(body, matched));
  const guarded = body.dice.chance(0.45) ? [arm(() => special() + guard(body, matched))] : [];
  const plain = guarded.length > 0 && body.dice.chance(0.5) ? [] : [arm(special)];
  const last = () => (matched.type === INT ? pattern(body, INT, matched) : plain.length > 0 ? "None" : "_");
  return `match ${matched.text} ${braces([...guarded, ...plain, arm(last)])}`;
}

/** What a `for` can walk, as `{text, item}`. */
function iterable(body) {
  const { dice } = body;
  const lent = (use, lend, operator, method) => {
    const place = choosePlace(body, ({ type }) => isSequence(type) || type.kind === "HashMap", use);
    if (!place) return undefined;
    const element = lend(place.type.parts[0]);
    const text = dice.chance(0.5) ? `${operator}${place.text}` : `${place.receiver}.${method}()`;
    return { text, item: isSequence(place.type) ? element : tuple(shared(INT), element) };
  };
  const consumed = () => {
    const place = choosePlace(body, ({ type }) => type.kind === "Vec" || type.kind === "array", "take");
    return place && { text: place.text, item: place.type.parts[0] };
  };
  const referred = (kind, lend) => {
    const place = choosePlace(body, ({ type }) => type.kind === kind && isSequence(type.parts[0]), "take");
    return place && { text: place.text, item: lend(place.type.parts[0].parts[0]) };
  };
  const indices = () => {
    const end = index(body);
    return end.includes(".len()") && { text: `0..${end.replace(" - 1", "")}`, item: SIZE };
  };
  return dice.attempt([
    [4, () => lent("read", shared, "&", "iter")],
    [3, () => lent("write", unique, "&mut ", "iter_mut")],
    [2, consumed],
    [1, () => referred("shared", shared)],
    [2, () => referred("unique", unique)],
    [2, indices],
    [1, () => ({ text: `0..${dice.between(2, 5)}`, item: INT })],
  ]);
}

export function forLoop(body) {
  const { text, item } = iterable(body);
  return body.looping(() => `for ${pattern(body, item)} in ${text} ${branch(body)}`);
}

/** An expression for a spot where it may take several lines: after `=`, or at the end of a function. */
export function value(body, type, wish) {
  const nests = canNest(body) && wish.fuel !== 0 ? 1 : 0;
  const tail = () => expression(body, type, wish);
  const ending = (least, most) => body.nested(() => braces([...few(body, least, most), tail()]));
  const breaking = () => braces([...few(body), `break ${expression(body, type, { ...wish, extended: false })};`]);
  return body.dice.attempt([
    [30, tail],
    [nests * 1.3, () => ending(1, 2)],
    [nests * 1.3, () => `if ${condition(body)} ${ending(0, 1)} else ${ending(0, 1)}`],
    [nests * 0.25, () => `loop ${body.looping(breaking, false)}`],
    [nests * body.library * 1.3, () => match(body, () => `${tail()},`)],
  ]);
}
