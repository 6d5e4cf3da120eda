use std::borrow::Cow;

fn main() {
    println!("{:?} {:?} {:?}", "-12".parse::<i32>(), "256".parse::<u8>(), "".parse::<usize>());
    println!("{:?} {:?} {:?}", "1e3".parse::<f64>(), "x".parse::<f32>(), "".parse::<f64>());
    println!("{:?} {:?} {}", "true".parse::<bool>(), "1".parse::<bool>(), "".parse::<bool>().unwrap_err());
    println!("{:?} {:?} {:?} {:?}", "é".parse::<char>(), "ab".parse::<char>(), "".parse::<char>(), "a".parse::<String>());
    for bytes in [vec![104, 195, 169], vec![97, 255, 98], vec![97, 226, 130], vec![226, 130, 97], vec![128]] {
        println!("{:?} {}", std::str::from_utf8(&bytes), String::from_utf8_lossy(&bytes));
        match String::from_utf8(bytes) {
            Ok(text) => println!("{text}"),
            Err(error) => println!("{error} {error:?}"),
        }
    }
    let words = ["a", "", "bc"];
    println!("{} {} {:?}", words.join(", "), words.concat(), words[..0].join("-"));
    println!("{} {}", words.map(String::from).join("+"), words.map(String::from).concat());
    println!("{} {}", words.into_iter().collect::<String>(), words.into_iter().map(Cow::from).collect::<String>());
    println!("{} {}", ['x', 'y'].iter().collect::<String>(), words.into_iter().map(String::from).collect::<String>());
}
