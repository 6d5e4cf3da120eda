// The places that code can name, and the rules of thumb for choosing one. Loans are not tracked at all.
import { borrows, isCopy, isPointer, isReference, isSequence } from "./types.js";

const LONGEST_PATH = 3;

function whole(variable) {
  const { name, type, mutable, level } = variable;
  const names = { text: name, receiver: name, path: `${name}/` };
  return { ...names, variable, type, level, steps: 0, derefs: 0, writable: mutable, movable: true };
}

function projections(dice, place) {
  const { type, variable } = place;
  const step = (name, changes) => ({ ...place, path: `${place.path}${name}/`, steps: place.steps + 1, ...changes });
  const member = (suffix, part, movable) => {
    const text = `${dice.chance(0.1) ? explicit(place) : place.receiver}${suffix}`;
    return step(suffix, { text, receiver: text, type: part, derefs: 0, movable: place.movable && movable });
  };
  if (isPointer(type)) {
    const target = { text: `*${place.text}`, type: type.parts[0], derefs: place.derefs + 1, pointer: type };
    if (!isReference(type)) return [step("*", target)];
    const frozen = place.frozen || type.kind === "shared";
    return [step("*", { ...target, frozen, writable: !frozen, movable: false, level: variable.source })];
  }
  if (type.kind === "tuple") return type.parts.map((part, index) => member(`.${index}`, part, true));
  if (type.kind === "struct") return type.parts.map((part, at) => member(`.${type.fields[at]}`, part, !type.drops));
  if (isSequence(type)) return [member(`[${dice.between(0, 1)}]`, type.parts[0], false)];
  return [];
}

/** The place as a receiver that leaves nothing to auto-deref. */
export const explicit = (place) => (place.derefs > 0 ? `(${place.text})` : place.text);

export function places(body) {
  const within = (place) => {
    return [place, ...(place.steps < LONGEST_PATH ? projections(body.dice, place).flatMap(within) : [])];
  };
  return body.visible().map(whole).flatMap(within);
}

const isFilled = ({ path, variable }) => !variable.emptied.some((gap) => gap.startsWith(path) || path.startsWith(gap));

/**
 * A place that passes `fits` and, unless the body slips, suits the use: "read", "write", "take" or "assign".
 * `outlive` is the level of the block in which a borrow of it must stay valid, and `valueOutlive` that for its value.
 */
export function choosePlace(body, fits, use, { outlive = Infinity, valueOutlive = Infinity } = {}) {
  const canTake = (place) => isCopy(place.type) || (place.movable && place.variable.level >= body.loop.level);
  const exclusive = use === "write" || use === "assign";
  const clashes = ({ variable }) => body.named.some((one) => one.variable === variable && (one.exclusive || exclusive));
  const rules = [
    [6, (place) => !clashes(place)],
    [2.5, (place) => isFilled(place) || (use === "assign" && place.steps === 0)],
    [1, (place) => (place.writable && place.variable.level >= body.changeable) || !exclusive],
    [1, (place) => use !== "take" || canTake(place)],
    [2, (place) => place.level <= outlive && (!borrows(place.type) || place.variable.source <= valueOutlive)],
  ];
  const kept = rules.filter(([factor]) => !body.slips(factor)).map(([, rule]) => rule);
  const suitable = places(body).filter((place) => fits(place) && kept.every((rule) => rule(place)));
  const place = body.dice.weighted(suitable, ({ variable }) => (borrows(variable.type) ? 1.5 : 1));
  if (place) body.named.push({ variable: place.variable, exclusive });
  if (place && use === "take") take(place);
  return place;
}

export function take(place) {
  if (!isCopy(place.type) && place.movable) place.variable.emptied.push(place.path);
}

export function refill({ variable, path }) {
  variable.emptied = variable.emptied.filter((gap) => !gap.startsWith(path));
}
