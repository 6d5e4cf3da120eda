//! What the name of a file says about the student who has handed it in.

/// A course system that names the files which it exports after their students.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CourseSystem {
    /// It writes `doejo_LATE_1234_5678_heap.py`, where 1234 is the student's id.
    Canvas,
    /// It writes `Jo Doe_1234_assignsubmission_file/heap.py`, where 1234 is their number in this one assignment.
    Moodle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uploader<'a> {
    pub system: CourseSystem,
    pub name: &'a str,
    pub id: &'a str,
    pub is_late: bool,
}

/// Returns None unless the path, or one of its folders, is named as a course system does it.
pub fn uploader(path: &str) -> Option<Uploader<'_>> {
    path.split('/').find_map(|part| from_moodle(part).or_else(|| from_canvas(part)))
}

fn is_a_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn from_moodle(part: &str) -> Option<Uploader<'_>> {
    let (name, id) = part.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_a_number(id).then_some(Uploader { system: CourseSystem::Moodle, name, id, is_late: false })
}

fn from_canvas(part: &str) -> Option<Uploader<'_>> {
    let words: Vec<&str> = part.split('_').collect();
    let place = (1..words.len()).find(|&place| match words[place..] {
        [id, "text.html" | "link.html"] => is_a_number(id),
        [id, file_id, _, ..] => is_a_number(id) && is_a_number(file_id),
        _ => false,
    })?;
    let is_late = words[place - 1].eq_ignore_ascii_case("late");
    let name_length: usize = words[..place - usize::from(is_late)].iter().map(|word| word.len() + 1).sum();
    let name = &part[..name_length.saturating_sub(1)];
    // A date, as in `heap_2026_10_14.py`, is no id.
    let is_a_date = words[place].len() == 4 && words[place + 1].len() <= 2 && words[place].starts_with("20");
    (!is_a_date).then_some(Uploader { system: CourseSystem::Canvas, name, id: words[place], is_late })
}

/// Gives the name of a file without its folders and its ending.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
