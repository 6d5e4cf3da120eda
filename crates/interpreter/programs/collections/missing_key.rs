use std::collections::HashMap;

fn main() {
    let stock = HashMap::from([("pears", 3)]);
    println!("{}", stock["pears"]);
    println!("{}", stock["plums"]);
}
