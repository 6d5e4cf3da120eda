//! Work as the undo history holds it. An edit copies the whole table that it is in, so a long table is stored in
//! chunks, and shares with the entry before it all those that the edit has left alone.

use super::work::Work;
use faultline_base::Value;
use faultline_scene::Scene;
use std::rc::Rc;
use std::sync::Arc;

/// Rows. A shorter table is not worth taking apart.
const CHUNK: usize = 512;

/// The long tables of an input, each under its field's name.
type Tables<Row> = Vec<(Arc<str>, Chunks<Row>)>;

#[derive(Clone)]
pub struct StoredWork {
    /// Without its long tables, and without what its text reads as.
    rest: Work,
    was_typed: bool,
    lists: Tables<Value>,
    maps: Tables<(Arc<str>, Value)>,
}

impl StoredWork {
    pub fn new(mut work: Work, earlier: Option<&Self>) -> Self {
        let (was_typed, mut lists, mut maps) = (work.forget_parsed(), Vec::new(), Vec::new());
        let is_long = |table: &Value| table.items().len().max(table.entries().len()) > CHUNK;
        if work.scene.input.entries().iter().any(|(_, table)| is_long(table)) {
            for (key, table) in work.scene.input.entries_mut().iter_mut().filter(|(_, table)| is_long(table)) {
                match std::mem::take(table) {
                    Value::List(rows) => lists.push((
                        key.clone(),
                        Chunks::new(&rows, earlier.and_then(|earlier| under(&earlier.lists, key))),
                    )),
                    map => maps.push((
                        key.clone(),
                        Chunks::new(map.entries(), earlier.and_then(|earlier| under(&earlier.maps, key))),
                    )),
                }
            }
        }
        Self { rest: work, was_typed, lists, maps }
    }

    /// All of the scene but its input.
    pub fn scene(&self) -> &Scene {
        &self.rest.scene
    }

    pub fn restored(&self) -> Work {
        let mut work = self.rest.clone();
        let lists = self.lists.iter().map(|(key, rows)| (key, rows.joined().into()));
        for (key, table) in lists.chain(self.maps.iter().map(|(key, entries)| (key, Value::map(entries.joined())))) {
            *work.scene.input.entry(key) = table;
        }
        if let Some(text) = work.text.clone().filter(|_| self.was_typed) {
            work.type_text(&text);
        }
        work
    }
}

fn under<'a, T>(tables: &'a [(Arc<str>, T)], key: &str) -> Option<&'a T> {
    tables.iter().find(|(known, _)| &**known == key).map(|(_, table)| table)
}

#[derive(Clone)]
struct Chunks<T>(Vec<Rc<[T]>>);

impl<T: Clone + PartialEq> Chunks<T> {
    /// Takes over the earlier chunks that still match, from the start and from the end.
    fn new(mut rows: &[T], earlier: Option<&Self>) -> Self {
        let earlier = earlier.map_or(&[][..], |earlier| &earlier.0);
        let front = earlier
            .iter()
            .take_while(|chunk| rows.strip_prefix(&chunk[..]).inspect(|rest| rows = rest).is_some())
            .count();
        let back = earlier[front..]
            .iter()
            .rev()
            .take_while(|chunk| rows.strip_suffix(&chunk[..]).inspect(|rest| rows = rest).is_some())
            .count();
        let (front, back) = (&earlier[..front], &earlier[earlier.len() - back..]);
        Self(front.iter().cloned().chain(rows.chunks(CHUNK).map(Rc::from)).chain(back.iter().cloned()).collect())
    }

    fn joined(&self) -> Vec<T> {
        self.0.iter().flat_map(|chunk| chunk.iter().cloned()).collect()
    }
}

#[test]
fn an_edit_anywhere_costs_about_one_chunk() {
    let mut rows: Vec<usize> = (0..100 * CHUNK).collect();
    let mut earlier = Chunks::new(&rows, None);
    for (turn, place) in [0, 40_000, 7, 51_000, 20_000, 20_001].into_iter().enumerate() {
        match turn % 3 {
            0 => rows.insert(place, 0),
            1 => _ = rows.remove(place),
            _ => rows[place] = 0,
        }
        let chunks = Chunks::new(&rows, Some(&earlier));
        let new = chunks.0.iter().filter(|chunk| !earlier.0.iter().any(|old| Rc::ptr_eq(old, chunk)));
        assert!(new.count() <= 2 && chunks.joined() == rows);
        earlier = chunks;
    }
}
