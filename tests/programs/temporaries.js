// Programs whose verdict depends on when a temporary with a destructor is dropped, which differs between editions.
import { braces } from "./layout.js";

const ITEMS = `use std::cell::RefCell;

struct Guard<'a>(&'a Option<i32>);

impl Drop for Guard<'_> {
    fn drop(&mut self) {}
}

impl Guard<'_> {
    fn get(&self) -> Option<i32> { *self.0 }
    fn peek(&self) -> Option<&i32> { self.0.as_ref() }
}`;
const DEEPEST = 3;

/** Writes one function. `slots` are variables of type `Option<i32>`, and `cells` hold one in a `RefCell`. */
class Writer {
  #names = 0;
  #depth = 0;
  #loops = 0;
  #scope = { slots: ["slot"], cells: ["cell"], shown: [] };

  constructor(dice, edition) {
    this.dice = dice;
    this.edition = edition;
  }

  declare(kind, initial) {
    const name = `${initial}${(this.#names += 1)}`;
    this.#scope = { ...this.#scope, [kind]: [...this.#scope[kind], name] };
    return name;
  }

  /** Younger variables are chosen more often, since those end sooner. */
  pick(kind) {
    return this.dice.chance(0.6) ? this.#scope[kind].at(-1) : this.dice.pick(this.#scope[kind]);
  }

  nested(write) {
    const outer = this.#scope;
    this.#depth += 1;
    const code = write();
    this.#depth -= 1;
    this.#scope = outer;
    return code;
  }

  get nests() {
    return this.#depth < DEEPEST ? 1 / (1 + this.#depth) : 0;
  }

  /** An `Option<i32>`. */
  option() {
    return this.dice.attempt([
      [3, () => `Guard(&${this.pick("slots")}).get()`],
      [2, () => `*${this.pick("cells")}.borrow()`],
      [1, () => `${this.pick("cells")}.borrow_mut().take()`],
      [1, () => this.pick("slots")],
    ]);
  }

  binding() {
    const [pattern, value] = this.dice.attempt([
      [5, () => ["Some(@)", this.option()]],
      [2, () => ["Some(@)", `Guard(&${this.pick("slots")}).peek()`]],
      [1, () => ["Some(@)", `${this.pick("cells")}.borrow().as_ref()`]],
      [1, () => ["Some(_@)", `Some(Guard(&${this.pick("slots")}))`]],
      [0.5, () => ["_@", `Guard(&${this.pick("slots")})`]],
    ]);
    return `let ${pattern.replace("@", pattern.includes("_") ? "guard" : this.declare("shown", "n"))} = ${value}`;
  }

  condition(mayChain = this.edition >= 2024) {
    const part = () => (this.dice.chance(0.75) ? this.binding() : `(${this.option()}).is_some()`);
    return this.dice.several(1, mayChain ? 3 : 1, part).join(" && ");
  }

  /** An `i32`. */
  number() {
    const arm = () => `1 if ${this.condition(true)} => ${this.dice.chance(0.5) ? this.number() : this.block(true)},`;
    return this.dice.attempt([
      [5, () => `(${this.option()}).unwrap_or(0)`],
      [1, () => "0"],
      [this.nests * 3, () => this.block(true)],
      [
        this.nests * 3,
        () => `if ${this.nested(() => `${this.condition()} ${this.block(true)}`)} else ${this.block(true)}`,
      ],
      [this.nests, () => `match ${this.option()} ${braces([`Some(_) => ${this.block(true)}`, "None => 0,"])}`],
      [this.nests, () => `match 1 ${braces([this.nested(arm), `_ => ${this.block(true)}`])}`],
    ]);
  }

  loop() {
    this.#loops += 1;
    const code = this.nested(() => `while ${this.condition()} ${this.block(false)}`);
    this.#loops -= 1;
    return code;
  }

  /** Two patterns for one array, which may or may not take the same element. */
  array() {
    const [left, right] = ["left", "right"].map((name) => this.dice.pick(["", "", "ref ", "ref mut "]) + name);
    const shapes = [
      "@, _, _",
      "@, ..",
      "_, @, _",
      "_, @, ..",
      ".., @, _",
      ".., @",
      "_, @ @ ..",
      "@ @ .., _",
      "_, _, @ @ ..",
    ];
    const take = (name) => `let [${this.dice.pick(shapes).replace("@", name)}] = trio;`;
    return braces([
      "let mut trio = [String::new(), String::new(), String::new()];",
      take(left),
      take(right),
      "drop(left);",
    ]);
  }

  statement() {
    const { dice } = this;
    const otherwise = () => (dice.chance(0.6) ? ` else ${this.block(false)}` : "");
    const borrowed = () => dice.pick([`&Guard(&${this.pick("slots")})`, "&String::new()", "String::new().as_str()"]);
    return dice.attempt([
      [2, () => `let mut ${this.declare("slots", "s")} = Some(1);`],
      [2, () => `let mut ${this.declare("cells", "c")} = RefCell::new(Some(1));`],
      [1.5, () => `${this.pick("slots")} = None;`],
      [0.7, () => `${this.pick("cells")} = RefCell::new(None);`],
      [1, () => this.#scope.shown.length > 0 && `println!("{}", ${this.pick("shown")});`],
      [1, () => `let _total = ${this.number()};`],
      [0.2, () => `let _kept = { ${borrowed()} };`],
      [0.1, () => `drop({ ${borrowed()} });`],
      [0.3, () => `let Some(_) = ${this.option()} else { ${this.pick("slots")} = None; return 0 };`],
      [0.3, () => this.array()],
      [this.nests * 3, () => `if ${this.nested(() => `${this.condition()} ${this.block(false)}`)}${otherwise()}`],
      [this.nests, () => this.loop()],
      [this.#loops > 0 ? 0.5 : 0, () => `if ${this.pick("slots")}.is_none() { ${dice.pick(["break", "continue"])}; }`],
    ]);
  }

  block(hasValue, most = 2) {
    return this.nested(() => {
      const statements = this.dice.several(0, most, () => this.statement());
      return braces(hasValue ? [...statements, this.number()] : statements);
    });
  }
}

export function temporaries(dice, edition) {
  const head = "fn run(mut slot: Option<i32>, mut cell: RefCell<Option<i32>>) -> i32";
  return `${ITEMS}\n\n${head} ${new Writer(dice, edition).block(true, 4)}\n\nfn main() {}\n`;
}
