use std::io::{self, BufRead, BufReader, Cursor, Read};

fn main() -> io::Result<()> {
    for line in "one\r\ntwo\n\nlast".as_bytes().lines() {
        println!("{:?}", line?);
    }
    let mut source = &b"abcdefg"[..];
    let mut three = [0; 3];
    source.by_ref().read_exact(&mut three)?;
    println!("{three:?} {:?} {source:?}", Read::bytes(source).next());
    println!("{:?} {source:?}", Read::read(&mut &source[..2], &mut three));
    println!("{:?}", source.read_exact(&mut [0; 9]));

    let mut reader = BufReader::with_capacity(4, Cursor::new("first line\na,b and the rest"));
    let (mut text, mut bytes) = (String::new(), Vec::new());
    println!("{:?} {:?}", reader.read_line(&mut text), reader.read_until(b',', &mut bytes));
    println!("{text:?} {bytes:?} {}", reader.get_ref().position());
    println!("{:?} {:?}", reader.read_to_string(&mut text), text);
    reader.get_mut().set_position(22);
    println!("{:?}", io::read_to_string(reader.into_inner()));

    let broken = [b'a', 0xff, b'\n'];
    println!("{:?}", (&broken[..]).read_to_string(&mut text));
    println!("{:?} {:?}", BufReader::new(&broken[..]).read_line(&mut text), text);
    println!("{:?} {:?}", io::copy(&mut Cursor::new([5, 6]), &mut bytes), bytes);
    Ok(())
}
