import { binder } from "./body.js";
import { functionCall, methodCall } from "./calls.js";
import { choosePlace, take } from "./places.js";
import { isCopy, isReference, shared, unique } from "./types.js";

/**
 * A pattern that always matches, whose variables it declares. `lend` is `shared` or `unique` if the value is reached
 * through a reference, and `place` is where the value lies if it is matched there.
 */
export function pattern(body, type, { lend, place } = {}, splitChance = 0.4) {
  const { dice } = body;
  const inner = (part) => pattern(body, part, { lend, place }, 0.3);
  if (type.kind === "tuple" && dice.chance(splitChance)) return `(${type.parts.map(inner).join(", ")})`;
  if (type.kind === "struct" && dice.chance(splitChance)) {
    const fields = type.parts.map((part, at) => `${type.fields[at]}: ${inner(part)}`);
    return `${type.name} { ${fields.join(", ")} }`;
  }
  if (dice.chance(0.12)) return "_";
  if (lend) return body.declare(lend(type)).name;
  if (body.library && type.kind === "shared" && isCopy(type.parts[0]) && dice.chance(0.15)) {
    return `&${body.declare(type.parts[0]).name}`;
  }
  const isStuck = place && !isCopy(type) && (!place.movable || place.type.drops) && !body.slips(3);
  if (place && body.library && (isStuck || dice.chance(0.4))) {
    const exclusive = (place.writable || body.slips()) && dice.chance(0.4);
    return exclusive ? `ref mut ${body.declare(unique(type)).name}` : `ref ${body.declare(shared(type)).name}`;
  }
  if (isStuck) return "_";
  if (place && !isCopy(type)) take(place);
  return binder(body.declare(type, { mutable: dice.chance(0.5) }));
}

/** Something to match whose type passes `fits`, as `{text, type, lend, place}`. */
export function scrutinee(body, fits) {
  const choose = (use) => choosePlace(body, ({ type }) => fits(type), use);
  const inPlace = (place) => place && { text: place.text, type: place.type, place };
  const lent = (operator, lend, place) => place && { text: operator + place.text, type: place.type, lend };
  const referred = () => {
    const place = choosePlace(body, ({ type }) => isReference(type) && fits(type.parts[0]), "take");
    return place && { text: place.text, type: place.type.parts[0], lend: { shared, unique }[place.type.kind] };
  };
  const fromMethod = () => {
    const made = methodCall(body, ({ result }) => fits(result), { fuel: 1 });
    return made && { text: made.text, type: made.result };
  };
  const fromFunction = () => {
    const results = body.program.functions.filter(({ generic }) => !generic).map(({ result }) => result);
    const type = body.dice.pick(results.filter(fits));
    return type && { text: functionCall(body, type, { fuel: 1 }), type };
  };
  return body.dice.attempt([
    [4, () => inPlace(choose("read"))],
    [1.5, () => lent("&", shared, choose("read"))],
    [1.5, () => lent("&mut ", unique, choose("write"))],
    [1, referred],
    [3, fromMethod],
    [2, fromFunction],
  ]);
}
