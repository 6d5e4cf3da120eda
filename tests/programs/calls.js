import { expression } from "./expressions.js";
import { indent, list } from "./layout.js";
import { INDEX, KEY, methodsOf } from "./library.js";
import { choosePlace, explicit, places } from "./places.js";
import { GENERIC, INT, SIZE, borrows, isReference, isSequence, isSized } from "./types.js";
import { mentions, same, substitute, subterms } from "./types.js";

const SPLIT_CHANCE = 0.06;

export function call(body, name, values) {
  return list(`${name}(`, values, ")", body.dice.chance(SPLIT_CHANCE));
}

/** A macro with a format string. rustfmt gives these no trailing comma. */
export function formatCall(body, name, template, values) {
  const items = [`"${template}"`, ...values];
  const split = values.length > 0 && (body.dice.chance(SPLIT_CHANCE) || items.join().includes("\n"));
  return split ? `${name}!(\n${indent(items.join(",\n"))}\n)` : `${name}!(${items.join(", ")})`;
}

export function index(body) {
  const measured = () => choosePlace(body, ({ type }) => isSequence(type), "read");
  return body.dice.attempt([
    [4, () => `${body.dice.between(0, 1)}`],
    [2, () => choosePlace(body, ({ type }) => type === SIZE, "read")?.text],
    [1.5, () => measured()?.receiver.concat(".len() - 1")],
  ]);
}

function argument(body, type, wish) {
  if (type === INDEX) return index(body);
  if (type !== KEY) return expression(body, type, wish);
  const key = body.dice.chance(0.4) && choosePlace(body, (place) => place.type === INT, "read");
  return `&${key ? key.text : body.dice.between(0, 9)}`;
}

/** A call of a method that passes `fits`, as `{text, result}`. A method without a name calls the value itself. */
export function methodCall(body, fits, { fuel, outlive = Infinity }) {
  if (!body.library) return undefined;
  const offers = places(body).flatMap(({ type }) =>
    methodsOf(type)
      .filter(fits)
      .map((method) => ({ type, method })),
  );
  const offer = body.dice.weighted(offers, ({ type, method }) => (type.methods?.includes(method) ? 6 : 1));
  if (!offer) return undefined;
  const { name, use, parameters, result, ambiguous } = offer.method;
  const lends = borrows(result) && use !== "take";
  const reach = { outlive: lends ? outlive : Infinity, valueOutlive: borrows(result) ? outlive : Infinity };
  const place = choosePlace(body, ({ type }) => same(type, offer.type), use, reach);
  if (!place) return undefined;
  const isDirect = place.derefs === 1 && isReference(place.pointer);
  const receiver = ambiguous && !isDirect ? explicit(place) : place.receiver;
  const stores = use === "write" && borrows(place.type);
  const wish = { fuel: fuel - 1, typed: true, outlive: stores ? place.variable.source : reach.valueOutlive };
  return {
    text: call(
      body,
      name ? `${receiver}.${name}` : receiver.replace(/^.*\W.*$/, "($&)"),
      parameters.map((type) => argument(body, type, wish)),
    ),
    result,
  };
}

/** A call of one of the program's functions, with the given result if there is one. */
export function functionCall(body, wanted, { fuel, outlive = Infinity }) {
  const callees = body.program.functions.flatMap((callee) => {
    const open = wanted && mentions(callee.result, (type) => type === GENERIC);
    const choices = open ? subterms(wanted) : [body.dice.pick(body.variables)?.type ?? INT];
    const generic = choices.filter(isSized).find((type) => !wanted || same(substitute(callee.result, type), wanted));
    return generic ? [{ ...callee, generic }] : [];
  });
  const callee = body.dice.pick(callees);
  if (!callee) return undefined;
  const values = callee.parameters.map((type) => {
    const typed = !mentions(type, (part) => part === GENERIC);
    const wish = { fuel: fuel - 1, typed, outlive: wanted && borrows(wanted) ? outlive : Infinity };
    return expression(body, substitute(type, callee.generic), wish);
  });
  return call(body, callee.name, values);
}
