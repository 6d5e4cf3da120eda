fn show<'a>(pieces: impl Iterator<Item = &'a str>) {
    print!("{:?} ", pieces.collect::<Vec<_>>());
}

fn main() {
    for text in ["", ",", "a,é", ",a,,,b,"] {
        for pattern in ["", ",", ",,"] {
            show(text.split(pattern));
            show(text.rsplit(pattern));
            show(text.split_terminator(pattern));
            show(text.split_inclusive(pattern));
            println!();
            for most in 0..4 {
                show(text.splitn(most, pattern));
                show(text.rsplitn(most, pattern));
            }
            println!();
        }
        show(text.split(',').rev());
        show(text.rsplit([',', 'a']).rev());
        show(text.split_terminator(',').rev());
        show(text.split_inclusive(|letter| letter == ',').rev());
        println!();
        let mut pieces = text.split(',');
        println!("{:?} {:?} {:?} {:?}", pieces.next(), pieces.next_back(), pieces.clone().count(), pieces.next());
    }
}
