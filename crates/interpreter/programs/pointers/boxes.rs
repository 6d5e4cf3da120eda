use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, Debug, Default, PartialEq, PartialOrd)]
struct Node {
    value: i32,
    next: Option<Box<Node>>,
}

fn hash_of<T: Hash>(value: T) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn main() {
    let list = Node { value: 1, next: Some(Box::new(Node { value: 2, next: None })) };
    let mut copy = Box::<Node>::default();
    copy.clone_from(&Box::from(list.clone()));
    println!("{copy:?} {}", *copy == list);
    let (one, two) = (Box::new(1), Box::new(2));
    println!("{one:>3} {} {} {} {} {:?}", one < two, one <= two, one > two, one != two, one.cmp(&two));
    println!("{}", hash_of(one) == hash_of(1));
    let forever: &'static mut i32 = Box::leak(Box::new(5));
    *forever += 1;
    println!("{forever}");

    let text: Box<str> = "text".into();
    println!("{} {} {:?}", text.clone(), Box::<str>::from(String::from("owned")), Box::<str>::default());
    let mut items: Box<[i32]> = (1..4).collect();
    for item in &mut items {
        *item *= 2;
    }
    for item in &items {
        print!("{item} ");
    }
    println!("{:?} {:?}", items.clone(), Box::<[u8]>::default().into_vec());
    items.clone_from(&Box::from([7, 8, 9]));
    let mut grown = items.into_vec();
    println!("{}", grown.capacity());
    grown.push(10);
    println!("{:?} {:?}", Box::<[i32]>::from(&grown[1..]), Box::<[i32]>::from(grown.clone()));
    let names: Box<[String]> = Box::new([String::from("a"), String::from("b")]);
    for name in names.clone() {
        println!("{name}");
    }
    let mut names = names.into_vec();
    names.push(String::from("c"));
    println!("{names:?}");

    let mut numbers: Box<dyn DoubleEndedIterator<Item = u8>> = Box::new(0..10);
    println!("{:?} {:?} {:?}", numbers.next(), numbers.nth(2), numbers.size_hint());
    println!("{:?} {:?} {}", numbers.next_back(), numbers.nth_back(1), numbers.count());
}
