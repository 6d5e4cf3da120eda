// Expressions of a given type. A wish says more about the spot that one fills:
// - `fuel`: how many calls and operators may still nest;
// - `typed`: rustc knows the type there, so coercions apply and `None` needs no annotation;
// - `outlive`: the level of the block in which the value should stay valid;
// - `extended`: a temporary borrowed there lives to the end of the block.
import { call, formatCall, functionCall, methodCall } from "./calls.js";
import { list, structLiteral } from "./layout.js";
import { object } from "./objects.js";
import { choosePlace, places } from "./places.js";
import { ARRAY_LENGTH, BOOL, GENERIC, INT, SIZE, STR, STRING, array, option, shared } from "./types.js";
import {
  derefsTo,
  isCopy,
  isDebug,
  isDisplay,
  isDyn,
  isObject,
  isReference,
  isSequence,
  isSized,
  same,
  spell,
} from "./types.js";

const WORDS = ["ant", "bee", "cat", "dog", "elk", "fox"];

const digit = (body) => `${body.dice.between(0, 9)}`;
const word = (body) => `"${body.dice.pick(WORDS)}"`;

export function expression(body, type, wish = {}) {
  const full = { fuel: 2, outlive: Infinity, ...wish };
  const nests = full.fuel > 0 ? 1 : 0;
  const returning = (wanted) => methodCall(body, ({ result }) => same(result, wanted), full)?.text;
  return body.dice.attempt([
    [isCopy(type) ? 4 : 3, () => valueInPlace(body, type, full)],
    [isReference(type) ? 7 : 0, () => borrow(body, type, full)],
    [nests * (type === INT ? 1 : 4), () => functionCall(body, type, full)],
    [nests * (type === INT ? 1 : 4), () => returning(type)],
    [nests * 1.5, () => returning(option(type))?.concat(".unwrap()")],
    [isReference(type) || type === GENERIC ? 0.15 : 3, () => construct(body, type, full)],
    ...body.program.moreExpressions(body, type, full),
  ]);
}

function valueInPlace(body, type, { typed, outlive }) {
  const reach = { valueOutlive: outlive };
  if (!typed || !isReference(type)) return choosePlace(body, (place) => same(place.type, type), "take", reach)?.text;
  const coerces = ({ type: from }) => isReference(from) && derefsTo(from.parts[0], type.parts[0]);
  if (type.kind === "shared") return choosePlace(body, coerces, "read", reach)?.text;
  return choosePlace(body, (place) => same(place.type, type) && (!place.frozen || body.slips()), "read", reach)?.text;
}

function borrow(body, type, { typed, outlive }) {
  const [target] = type.parts;
  const exclusive = type.kind === "unique" || (typed && body.dice.chance(0.04));
  const slices = (from) =>
    !isSized(target) && !isDyn(target) && !isReference(from) && from.kind !== "Box" && derefsTo(from, target);
  const coerces = typed && !exclusive && body.dice.chance(0.5);
  const fits = ({ type: from }) => same(from, target) || slices(from) || (coerces && derefsTo(from, target));
  const place = choosePlace(body, fits, exclusive ? "write" : "read", { outlive, valueOutlive: outlive });
  if (!place) return undefined;
  const sliced = slices(place.type) && body.dice.chance(typed || same(place.type, target) ? 0.2 : 1);
  const text = sliced ? `${place.receiver}[${body.dice.pick(["..", "..", "1..", "..1", "0..2"])}]` : place.text;
  return `&${exclusive ? "mut " : ""}${text}`;
}

function borrowTemporary(body, type, wish) {
  const [target] = type.parts;
  const operator = type.kind === "unique" ? "&mut " : "&";
  const lastsEnough = wish.extended || wish.outlive === Infinity || body.slips(4);
  if (target === STR) {
    return body.dice.chance(lastsEnough ? 0.15 : 0) ? `String::from(${word(body)}).as_str()` : word(body);
  }
  const isPromoted = target === INT && type.kind === "shared";
  if (!lastsEnough && !isPromoted) body.makeshifts += 1;
  if (target === INT && !lastsEnough) return `${operator}${digit(body)}`;
  const inner = { ...wish, fuel: wish.fuel - 1, typed: false };
  if (!isSized(target)) return operator + construct(body, array(target.parts[0]), inner) + (wish.typed ? "" : "[..]");
  if (target === INT && body.dice.chance(0.3)) return `${operator}(${arithmetic(body, inner)})`;
  const called = wish.fuel > 0 && body.dice.chance(0.3) && functionCall(body, target, inner);
  return operator + (called || construct(body, target, { ...inner, fuel: 0 }));
}

function arithmetic(body, { fuel }) {
  const operand = () => {
    const value = expression(body, INT, { fuel: fuel - 1 });
    return / [-+*] /.test(value) ? `(${value})` : value;
  };
  return `${operand()} ${body.dice.pick(["+", "+", "-", "*"])} ${operand()}`;
}

export function condition(body, fuel = 1) {
  const { dice } = body;
  const read = (type) => choosePlace(body, (place) => same(place.type, type), "read")?.text;
  const compare = (left, right) => left && `${left} ${dice.pick(["<", ">", "==", "!=", "<="])} ${right()}`;
  return dice.attempt([
    [6, () => compare(read(INT), () => expression(body, INT, { fuel }))],
    [1, () => compare(functionCall(body, INT, { fuel }), () => digit(body))],
    [0.5, () => compare(read(shared(INT)), () => read(shared(INT)) ?? "&0")],
    [2, () => read(BOOL)],
    [4, () => methodCall(body, ({ result }) => result === BOOL, { fuel })?.text.replace(/^/, dice.pick(["", "!"]))],
    [1, () => compare(methodCall(body, ({ result }) => result === SIZE, { fuel })?.text, () => digit(body))],
    [fuel > 0 ? 0.8 : 0, () => `${condition(body, 0)} ${dice.pick(["&&", "||"])} ${condition(body, 0)}`],
    [0.3, () => dice.pick(["true", "false"])],
  ]);
}

/** `println!` or `format!`, which borrow what they show. */
export function formatted(body, name, chosen) {
  const showable = ({ type }) => isSized(type) && isDebug(type);
  const shown = chosen ?? body.dice.several(1, 2, () => choosePlace(body, showable, "read")).filter(Boolean);
  const values = [];
  const holes = shown.map(({ type, text, steps }) => {
    const style = isDisplay(type) ? "" : ":?";
    if (steps === 0 && text !== "self" && body.dice.chance(0.3)) return `{${text}${style}}`;
    values.push(text);
    return `{${style}}`;
  });
  if (holes.length === 0 || body.dice.chance(0.1)) {
    holes.push("{}");
    values.push(expression(body, body.dice.pick([INT, shared(INT)])));
  }
  return formatCall(body, name, holes.join(" "), values);
}

function text(body, { fuel }) {
  const joined = () => choosePlace(body, ({ type }) => type === STRING, "take")?.text.concat(` + ${word(body)}`);
  return body.dice.attempt([
    [6, () => `String::from(${word(body)})`],
    [1, () => "String::new()"],
    [1, () => `${word(body)}.to_string()`],
    [fuel > 0 ? 1 : 0, () => formatted(body, "format")],
    [fuel > 0 ? 0.4 : 0, joined],
  ]);
}

/** A new value: a literal, a constructor or an operator. */
function construct(body, type, wish) {
  if (isObject(type)) return object(body, type, wish);
  const { dice } = body;
  const part = (inner, changes) => expression(body, inner, { ...wish, fuel: wish.fuel - 1, typed: false, ...changes });
  const items = (least, most, changes) => dice.several(least, most, () => part(type.parts[0], changes));
  const empty = wish.typed && dice.chance(0.25);
  switch (type.kind) {
    case "i32":
      return wish.fuel > 0 && dice.chance(0.3) ? arithmetic(body, wish) : digit(body);
    case "usize":
      return `${choosePlace(body, (place) => isSequence(place.type), "read")?.receiver ?? word(body)}.len()`;
    case "bool":
      return wish.fuel > 0 ? condition(body, 0) : dice.pick(["true", "false"]);
    case "String":
      return text(body, wish);
    case "shared":
    case "unique":
      return borrowTemporary(body, type, wish);
    case "tuple":
      return list(
        "(",
        type.parts.map((inner) => part(inner)),
        ")",
      );
    case "array":
      return list("[", items(ARRAY_LENGTH, ARRAY_LENGTH), "]");
    case "Vec":
      return empty ? "Vec::new()" : list("vec![", items(1, isCopy(type.parts[0]) ? 3 : 2, { extended: false }), "]");
    case "Box":
      return call(body, "Box::new", items(1, 1, { extended: false }));
    case "Option":
      return empty ? "None" : list("Some(", items(1, 1), ")");
    case "HashMap":
      return wish.typed ? "HashMap::new()" : `${spell(type).replace("<", "::<")}::new()`;
    case "struct": {
      const fields = type.parts.map((inner, at) => `${type.fields[at]}: ${part(inner, { typed: true })}`);
      return structLiteral(type.name, fields);
    }
    default:
      // A `T` cannot be constructed, but some parameter always holds one.
      return places(body).find((place) => same(place.type, type)).text;
  }
}
