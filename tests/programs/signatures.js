// The lifetimes of a function's signature.
import { borrows, isReference, lifetimeCount, spell } from "./types.js";

const NAMES = ["'a", "'b"];

const spellAll = (types, lifetime) => types.map((type) => spell(type, lifetime));

/**
 * Spells the types of a signature, as `{lifetimes, parameters, result, lasting}`. `lasting` tells for each parameter
 * whether it seems to live as long as the result. `owner` is the struct of a method, and `self` its receiver's type.
 */
export function signature(body, { parameters, result, owner, self }) {
  const { dice } = body;
  const inputs = parameters.reduce((sum, type) => sum + lifetimeCount(type), 0);
  const borrowsSelf = self !== undefined && isReference(self);
  const canElide = !borrows(result) || borrowsSelf || (inputs === 1 && !self);
  const inherited = owner !== undefined && borrows(owner);
  const stores = [self ?? [], parameters].flat().some(({ kind, parts }) => kind === "unique" && borrows(parts[0]));

  if (canElide ? dice.chance(stores ? 0.3 : 0.75) : body.slips(0.6)) {
    const anonymous = (type) => (type.kind === "struct" && dice.chance(0.6) ? "'_" : undefined);
    const lasting = parameters.map(() => borrows(result) && !borrowsSelf);
    return { lifetimes: [], parameters: spellAll(parameters, anonymous), result: spell(result, anonymous), lasting };
  }

  const bounded = !inherited && dice.chance(0.3);
  const lifetimeIn = (parameter, at) => (type) => {
    const isHandle = type === parameter && type.kind === "unique" && borrows(type.parts[0]);
    if (isHandle && !borrows(result)) return dice.chance(0.85) ? undefined : "'a";
    if (type.kind === "shared" && !borrows(type.parts[0]) && dice.chance(0.04)) return "'static";
    if (body.slips(3) || (at > 0 && dice.chance(0.2))) return dice.pick(["'b", undefined]);
    const isInner = type !== parameter && borrows(result) && dice.chance(0.3);
    return isInner || (bounded && at > 0) ? "'b" : "'a";
  };
  const spelled = parameters.map((type, at) => spell(type, lifetimeIn(type, at)));
  const isStatic = (inputs === 0 && !inherited) || body.slips(0.7);
  const output = spell(result, () => (isStatic ? "'static" : "'a"));
  const used = NAMES.filter((name) => [...spelled, output].join().includes(name) && !(inherited && name === "'a"));
  const hasBound = bounded && used.length === 2;
  const lifetimes = !hasBound ? used : body.slips(3) ? ["'a: 'b", "'b"] : ["'a", "'b: 'a"];
  const lasting = spelled.map((text) => !/&(?!')/.test(text) && (hasBound || !/^&'b/.test(text)));
  return { lifetimes, parameters: spelled, result: output, lasting };
}
