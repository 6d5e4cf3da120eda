fn main() {
    let mut name: Option<String> = None;
    name.get_or_insert_default().push('a');
    name.get_or_insert(String::from("unused")).push('b');
    name.get_or_insert_with(|| unreachable!()).push('c');
    println!("{:?} {:?}", name.as_deref(), name.as_ref().cloned());
    if let Some(text) = name.as_deref_mut() {
        text.make_ascii_uppercase();
    }
    println!("{:?}", name.replace(String::from("second")));
    name.insert(String::from("third")).push('!');
    println!("{:?}", name.take_if(|text| text.is_empty()));
    println!("{:?}", name.as_mut().cloned());
    println!("{:?}", name.take_if(|text| text.pop() == Some('!')));
    println!("{:?} {:?}", name.take(), name);
    let mut roomy = Some(String::from("some long text"));
    roomy.clone_from(&Some(String::from("a")));
    name.clone_from(&roomy);
    println!("{roomy:?} {name:?}");

    let mut count = None;
    println!("{}", count.as_mut_slice().len());
    *count.get_or_insert_with(|| 10) += 1;
    count.as_mut_slice()[0] += 1;
    for number in &mut count {
        *number *= 2;
    }
    for number in count.iter_mut() {
        *number += 1;
    }
    for number in &count {
        println!("{number}");
    }
    println!("{:?}", count.as_mut().copied());
    let mut items = count.into_iter();
    println!("{:?} {} {:?}", items.size_hint(), items.len(), items.clone().next());
    println!("{:?} {:?}", items.next_back(), items.next());
}
