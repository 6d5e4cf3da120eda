import { randomType } from "./types.js";

const INITIALS = {
  i32: "x",
  usize: "n",
  bool: "c",
  shared: "r",
  unique: "m",
  tuple: "t",
  String: "s",
  array: "a",
  Vec: "v",
  Box: "b",
  Option: "o",
  HashMap: "h",
  struct: "w",
  T: "g",
  closure: "f",
  impl: "i",
};

/** The level of what the caller owns. Each block's level is one more than that of the block around it. */
export const CALLER = 0;

/** What is known while one function's body is written. */
export class Body {
  variables = [];
  level = CALLER + 1;
  /** The level of the innermost loop's body, and whether a bare `break` may leave that loop. */
  loop = { level: CALLER, breakable: false };
  /** The places that the current statement has named, as `{variable, exclusive}`. */
  named = [];
  /** How often a temporary was borrowed for want of anything that lives long enough. */
  makeshifts = 0;
  /** The variables whose types have no name, such as closures. See opaque.js. */
  opaques = [];
  /** What was declared below this level should not be changed, because an `Fn` closure is being written. */
  changeable = CALLER;
  #declared = 0;

  constructor(program, result) {
    program.bodies.push(this);
    this.program = program;
    this.dice = program.dice;
    this.result = result;
    /** A weight's factor for the structs and library types that tier 1 lacks. */
    this.library = program.tier > 1 ? 1 : 0;
  }

  /** Whether to ignore a rule of thumb. Without such rules nearly every program would fail, and for dull reasons. */
  slips(factor = 1) {
    return this.dice.chance(this.program.carelessness * factor);
  }

  randomType(levels) {
    const { tier, structs, objects } = this.program;
    return randomType(this.dice, tier, [...structs, ...objects], levels);
  }

  freshName(type) {
    return `${INITIALS[type.kind]}${(this.#declared += 1)}`;
  }

  /** `emptied` lists the paths that seem moved or unset. `source` is the level of what the value may point to. */
  declare(type, details = {}) {
    const name = details.name ?? this.freshName(type);
    const variable = { name, type, mutable: false, level: this.level, source: this.level, emptied: [], ...details };
    this.variables.push(variable);
    return variable;
  }

  visible() {
    return this.variables.filter((one) => this.variables.findLast(({ name }) => name === one.name) === one);
  }

  nested(write) {
    const outer = this.variables.length;
    const opaques = this.opaques;
    this.level += 1;
    const code = write();
    this.level -= 1;
    this.variables.length = outer;
    this.opaques = opaques;
    return code;
  }

  looping(write, breakable = true) {
    const outer = this.loop;
    this.loop = { level: this.level + 1, breakable };
    const code = this.nested(write);
    this.loop = outer;
    return code;
  }
}

export const binder = ({ name, mutable }) => (mutable ? `mut ${name}` : name);
