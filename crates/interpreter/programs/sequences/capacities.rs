fn show<T>(name: &str, items: &Vec<T>) {
    println!("{name}: {} of {}", items.len(), items.capacity());
}

fn main() {
    let mut numbers = vec![1, 2, 3];
    show("macro", &numbers);
    numbers.insert(0, 0);
    show("insert", &numbers);
    show("clone", &numbers.clone());
    numbers.extend(0..20);
    show("extend", &numbers);
    numbers.extend((0..30).filter(|_| true));
    show("extend by an unknown number", &numbers);
    show("split_off", &numbers.split_off(5));
    numbers.shrink_to(9);
    show("shrink_to", &numbers);
    numbers.clone_from(&vec![1, 2]);
    show("clone_from", &numbers);
    numbers.shrink_to_fit();
    numbers.reserve_exact(1);
    show("reserve_exact", &numbers);
    show("same buffer", &numbers.into_iter().collect());

    for skipped in [1, 7] {
        let mut items = vec![0; 9].into_iter();
        items.nth(skipped);
        show("rest of a vector", &items.collect());
    }
    show("copies", &vec![0u8; 5]);
    show("range", &(0..3).collect());
    show("nothing", &(0..3).filter(|_| false).collect());
    show("filter", &(0..5).filter(|_| true).collect());
    show("chars", &"abcdefghijklmnopqrstu".chars().collect());
    show("bytes", &"abc".bytes().collect());
    show("words", &"a b".split(' ').collect());
    show("chunks", &[1, 2, 3].chunks(2).collect());
    show("repeat", &[1, 2, 3].repeat(3));
    show("concat", &[vec![1, 2], vec![3]].concat());
    show("join", &[vec![1, 2], vec![3]].join(&0));
    show("units", &vec![(); 2]);
}
