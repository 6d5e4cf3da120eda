use std::io::{self, BufWriter, Cursor, Seek, SeekFrom, Write};

/// Takes at most three bytes at a time.
struct Narrow;

impl Write for Narrow {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = bytes.len().min(3);
        println!("write {:?}", &bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        println!("flush");
        Ok(())
    }
}

fn main() -> io::Result<()> {
    write!(io::stdout(), "{}é ", 1)?;
    io::stdout().flush()?;
    writeln!(io::stderr().lock(), "not in the output")?;
    let mut out: Box<dyn Write> = Box::new(io::stdout().lock());
    out.write_all(b"bytes\n")?;
    writeln!(io::sink(), "lost")?;

    let mut bytes = Vec::new();
    write!(&mut bytes, "{:>3}", 7)?;
    println!("{:?} {bytes:?}", Vec::new().write(b"ab"));
    let mut room = [0; 4];
    println!("{:?}", (&mut room[..]).write_all(b"too long"));
    println!("{room:?}");

    let mut buffered = BufWriter::with_capacity(4, Narrow);
    for piece in ["ab", "cd", "e", "fghij", "k"] {
        println!("giving {piece}");
        buffered.write_all(piece.as_bytes())?;
    }
    buffered.flush()?;
    let mut late = BufWriter::new(io::stdout());
    writeln!(late, "this comes last")?;

    let mut cursor = Cursor::new(vec![1, 2]);
    cursor.seek(SeekFrom::End(1))?;
    cursor.write_all(&[3, 4])?;
    cursor.rewind()?;
    cursor.write_all(&[9])?;
    println!("{:?} {cursor:?}", cursor.clone().seek(SeekFrom::Current(-2)));
    Ok(())
}
