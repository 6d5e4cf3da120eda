use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

fn hash_of<T: Hash>(value: T) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn main() {
    for text in ["", "/", ".", "..", "a", "./a", "/a/b.tar.gz", "a//b/./", "//a", ".hidden", "a/..", "name.", "a/b.c/."] {
        let path = Path::new(text);
        println!("{path:?} {:?} {:?} {:?} {:?}", path.parent(), path.file_name(), path.file_stem(), path.extension());
        println!("{:?} {:?} {:?} {:?}", path.join("x"), path.with_extension("rs"), path.with_extension(""), path.with_file_name("y"));
        println!("{} {} {} {}", path.is_absolute(), path.starts_with("a"), path.ends_with("b"), path.ends_with("/a"));
        println!("{:?} {:?} {:?}", path.strip_prefix("/"), path.strip_prefix("a"), path.cmp(Path::new("a/b")));
    }
    let mut path = PathBuf::from("notes");
    path.push("today.txt");
    path.set_extension("md");
    println!("{:>16} {:?} {}", path.display(), path.to_str(), path.extension().unwrap() == "md");
    path.push("/root");
    println!("{} {} {path:?} {}", path.pop(), path.pop(), path == Path::new("/."));
    println!("{}", hash_of(PathBuf::from("a/b")) == hash_of(Path::new("a//b/").to_owned()));
    println!("{}", Path::new("a/b").file_name() == Some(std::ffi::OsStr::new("b")));
}
