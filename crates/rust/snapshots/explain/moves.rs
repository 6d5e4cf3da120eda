struct Order { item: String, count: u32 }
struct Point { x: i32 }
fn ship(_order: Order) {}

fn by_a_loop(items: Vec<String>) -> usize {
    for _item in items {}
    items.len()
}
fn by_a_call(order: Order) -> u32 {
    ship(order);
    order.count
}
fn in_each_round(row: Vec<u8>, grid: &mut Vec<Vec<u8>>) {
    for _ in 0..2 {
        grid.push(row);
    }
}
fn could_be_copy(point: Point) -> i32 {
    let other = point;
    point.x + other.x
}
fn by_an_update(order: Order) -> String {
    let _other = Order { count: 1, ..order };
    order.item
}
fn out_of_a_borrow(order: &mut Order, name: &Option<String>, names: Vec<String>) {
    let _item = order.item;
    name.unwrap();
    let _first = names[0];
}
