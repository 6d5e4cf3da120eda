//! One piece of stored work, and the rules by which an edit changes it.

use faultline_base::value::to_json;
use faultline_base::{Value, list};
use faultline_core::text::json;
use faultline_service::classroom::seeds::fnv_1a;

/// How many earlier texts a copy recognises. A text that is older still counts as a different copy, which loses nothing.
const REMEMBERED: usize = 500;

/// A record usually has one copy of its work. It has more after two tabs or links have changed the same text in
/// different ways, until the user chooses between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The time of the last edit, in milliseconds.
    pub saved_at: f64,
    copies: Vec<WorkCopy>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct WorkCopy {
    text: String,
    /// The fingerprints of the texts that this one was made from, the oldest first.
    earlier: Vec<u32>,
}

/// Gives a short number by which a text can be recognised.
pub fn fingerprint(text: &str) -> u32 {
    (fnv_1a(text) >> 16) as u32
}

impl WorkCopy {
    fn remember(&mut self, text: &str) {
        if !text.is_empty() && text != self.text {
            self.earlier.push(fingerprint(text));
        }
        self.earlier.drain(..self.earlier.len().saturating_sub(REMEMBERED));
    }

    /// Takes the place of another copy, so that a tab which shows that one moves on to this one.
    fn absorb(&mut self, mut other: Self) {
        other.earlier.append(&mut self.earlier);
        self.earlier = other.earlier;
        self.remember(&other.text);
    }
}

impl Record {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.copies.iter().map(|copy| copy.text.as_str())
    }

    /// Gives the text for someone who has none of their own yet.
    pub fn first(&self) -> &str {
        self.texts().next().unwrap_or_default()
    }

    pub fn holds(&self, text: &str) -> bool {
        self.texts().any(|own| own == text)
    }

    /// Finds the stored text that has been made from this one, if there is one. Every text is newer than the empty one.
    pub fn newer_than(&self, shown: &str) -> Option<&str> {
        if self.holds(shown) {
            return None;
        }
        let mark = fingerprint(shown);
        let newer = self.copies.iter().find(|copy| shown.is_empty() || copy.earlier.contains(&mark))?;
        Some(&newer.text)
    }

    /// Finds a stored text that differs from this one. Asking again with each answer goes through all of them.
    pub fn other_than(&self, shown: &str) -> Option<&str> {
        let later = self.texts().skip_while(|text| *text != shown);
        later.chain(self.texts()).find(|text| *text != shown && !text.is_empty())
    }

    /// Stores an edit from `base` to `text`. If no copy has the text `base`, the edit becomes a copy of its own.
    /// `dropped` lists the copies that the user has chosen to give up.
    pub fn save(&mut self, base: &str, text: &str, dropped: &[String]) {
        let found = self.texts().position(|own| own == base);
        let mut place = found.unwrap_or(self.copies.len());
        let mut edited = found.map(|place| self.copies.remove(place)).unwrap_or_default();
        edited.text = text.into();
        edited.remember(base);

        let is_superseded = |copy: &WorkCopy| copy.text == text || copy.text.is_empty() || dropped.contains(&copy.text);
        while let Some(index) = self.copies.iter().position(is_superseded) {
            edited.absorb(self.copies.remove(index));
            place = place.min(index);
        }
        match self.copies.first_mut() {
            // An empty text is nothing to choose between.
            Some(other) if text.is_empty() => other.absorb(edited),
            _ => self.copies.insert(place, edited),
        }
    }

    /// Writes the record as the browser's storage has it: `[saved_at, [[text, [fingerprint, …]], …]]`. This is a released format.
    pub fn write(&self) -> String {
        let write_copy = |copy: &WorkCopy| {
            let earlier: Value = copy.earlier.iter().map(|mark| Value::from(f64::from(*mark))).collect();
            list![copy.text.as_str(), earlier]
        };
        to_json(&list![self.saved_at, self.copies.iter().map(write_copy).collect::<Value>()])
    }

    pub fn read(stored: &str) -> Option<Self> {
        let stored = json::parse(stored).ok()?;
        let mut record = Self { saved_at: stored.at(0).number()?, copies: Vec::new() };
        for copy in stored.at(1).items() {
            let earlier = copy.at(1).items().iter().filter_map(|mark| Some(mark.number()? as u32)).collect();
            record.copies.push(WorkCopy { text: copy.at(0).text()?.into(), earlier });
        }
        Some(record)
    }
}

#[cfg(test)]
mod tests {
    use super::Record;

    fn after(edits: &[(&str, &str)]) -> Record {
        let mut record = Record::default();
        for (base, text) in edits {
            record.save(base, text, &[]);
        }
        record
    }

    fn texts(record: &Record) -> Vec<&str> {
        record.texts().collect()
    }

    #[test]
    fn an_older_text_is_recognised_and_a_different_one_is_not() {
        let record = after(&[("", "a"), ("a", "ab"), ("ab", "abc")]);
        assert_eq!(texts(&record), ["abc"]);
        assert_eq!(["", "a", "ab"].map(|old| record.newer_than(old)), [Some("abc"); 3]);
        assert_eq!(["abc", "x", "A"].map(|other| record.newer_than(other)), [None; 3]);
        assert_eq!((record.other_than("abc"), record.other_than("x")), (None, Some("abc")));
    }

    #[test]
    fn an_edit_of_an_older_text_is_kept_beside_the_newer_one_until_one_is_chosen() {
        let mut record = after(&[("", "a"), ("a", "ab"), ("a", "ax"), ("", "q"), ("ax", "axy")]);
        assert_eq!(texts(&record), ["ab", "axy", "q"]);
        assert_eq!(["ab", "axy", "q"].map(|shown| record.other_than(shown)), [Some("axy"), Some("q"), Some("ab")]);
        record.save("axy", "axy", &["ab".into()]);
        assert_eq!((texts(&record), record.newer_than("ab")), (vec!["axy", "q"], Some("axy")));
    }

    #[test]
    fn clearing_an_older_text_does_not_clear_the_newer_one() {
        assert_eq!(texts(&after(&[("", "a"), ("a", "ab"), ("a", "")])), ["ab"]);
        assert_eq!(after(&[("", "a"), ("a", "")]).newer_than("a"), Some(""));
    }

    #[test]
    fn a_record_comes_back_from_the_storage() {
        let record = after(&[("", "a"), ("a", "\"é\"\n"), ("", "q")]);
        assert_eq!(Record::read(&record.write()), Some(record));
        assert_eq!(Record::read("not JSON"), None);
    }
}
