use std::collections::HashMap;
use std::rc::Rc;

struct Counter { count: u32 }
impl Counter {
    fn bump(&self) {
        self.count += 1;
    }
}
fn shared(counter: Rc<Counter>, marks: &mut HashMap<u32, Vec<u32>>) {
    counter.count = 0;
    let list = marks.get(&1).unwrap();
    list.push(2);
}
fn called(mut clicks: u32) {
    let click = || clicks += 1;
    click();
}
fn on_one_path(is_on: bool) -> u32 {
    let level;
    if is_on {
        level = 1;
    }
    level
}
