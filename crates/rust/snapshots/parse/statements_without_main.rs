let [first, rest @ ..] = &numbers;
let Point { x: ref mut x, .. } = point else { return };
