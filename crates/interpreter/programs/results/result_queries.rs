fn main() {
    let values: [Result<i32, &str>; 2] = [Ok(4), Err("bad")];
    for mut value in values {
        println!("{} {} {:?} {:?}", value.is_ok(), value.is_err(), value.ok(), value.err());
        println!("{} {}", value.is_ok_and(|n| n > 0), value.is_err_and(|text| text.len() == 3));
        println!("{} {} {}", value.unwrap_or(9), value.unwrap_or_default(), value.unwrap_or_else(|text| text.len() as i32));
        println!("{:?} {:?}", value.map(|n| n * 2), value.map_err(|text| text.len()));
        println!("{} {}", value.map_or(1, |n| n + 1), value.map_or_else(|_| 2, |n| n - 1));
        println!("{:?} {:?}", value.and(Ok('x')), value.and_then(|_| Err::<u8, _>("later")));
        println!("{:?} {:?}", value.or(Err(1)), value.or_else(|_| Ok::<_, ()>(0)));
        let _ = value.inspect(|n| println!("ok {n}")).inspect_err(|text| println!("error {text}"));
        println!("{:?} {:?}", value.as_ref().copied(), value.as_ref().cloned());
        println!("{:?} {:?}", value.map(Some).transpose(), Some(value).transpose());
        println!("{:?}", Ok(value).flatten());
        if let Ok(number) = value.as_mut() {
            *number += 1;
        }
        for number in &mut value {
            *number += 10;
        }
        println!("{:?} {:?} {:?}", value.iter().next(), (&value).into_iter().len(), value.into_iter().next());
    }
    let mut text: Result<String, u8> = Ok(String::from("abc"));
    text.as_deref_mut().unwrap().make_ascii_uppercase();
    println!("{:?}", text.as_deref());
    text.clone_from(&Err(1));
    println!("{:?}", text.clone());
    println!("{:?} {:?}", Ok::<Option<u8>, u8>(None).transpose(), None::<Result<u8, u8>>.transpose());
    println!("{} {} {}", values[0].expect("fine"), values[1].unwrap_err(), values[1].expect_err("fine"));
}
