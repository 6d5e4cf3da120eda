// Values of the types `&dyn Trait`, `&mut dyn Trait` and `Box<dyn Trait>`.
import { call } from "./calls.js";
import { expression } from "./expressions.js";
import { spell } from "./types.js";

/** A pointer to some value that has the trait. It is cast where rustc would not know to coerce it. */
export function object(body, type, wish) {
  const [{ implementors, write }] = type.parts;
  const inner = { ...wish, fuel: wish.fuel - 1, typed: false };
  const implementor = implementors && body.dice.pick(implementors);
  let pointer;
  if (type.kind === "Box") {
    const boxed = implementor ? expression(body, implementor, { ...inner, extended: false }) : write(body, wish);
    pointer = call(body, "Box::new", [boxed]);
  } else if (implementor) {
    pointer = expression(body, { ...type, parts: [implementor] }, inner);
  } else {
    if (!wish.extended) body.makeshifts += 1;
    pointer = `&${type.kind === "unique" ? "mut " : ""}(${write(body, wish)})`;
  }
  return wish.typed ? pointer : `(${pointer} as ${spell(type)})`;
}
