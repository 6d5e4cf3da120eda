//! Work as the undo history holds it. An edit copies the whole table that it is in, so a long table is kept in chunks,
//! and shares with the step before it all the chunks that the edit has left alone.

use super::work::Work;
use faultline_base::Value;
use faultline_scene::Scene;
use std::rc::Rc;
use std::sync::Arc;

/// The number of rows in a chunk. A shorter table is not worth taking apart.
const CHUNK: usize = 512;

/// The long tables of an input, each under its field's name.
type LongTables<Row> = Vec<(Arc<str>, Chunks<Row>)>;

pub struct PackedWork {
    /// The work without its long tables, and without what its text reads as.
    rest: Work,
    lists: LongTables<Value>,
    maps: LongTables<(Arc<str>, Value)>,
}

impl PackedWork {
    pub fn new(mut work: Work, earlier: Option<&Self>) -> Self {
        work.forget_parsed();
        let mut lists = Vec::new();
        let mut maps = Vec::new();
        let is_long = |table: &Value| table.items().len().max(table.entries().len()) > CHUNK;
        if work.scene.input.entries().iter().any(|(_, table)| is_long(table)) {
            for (key, table) in work.scene.input.entries_mut().iter_mut().filter(|(_, table)| is_long(table)) {
                let table = std::mem::take(table);
                if table.is_list() {
                    let before = earlier.and_then(|earlier| under(&earlier.lists, key));
                    lists.push((key.clone(), Chunks::new(table.items(), before)));
                } else {
                    let before = earlier.and_then(|earlier| under(&earlier.maps, key));
                    maps.push((key.clone(), Chunks::new(table.entries(), before)));
                }
            }
        }
        Self { rest: work, lists, maps }
    }

    /// Gives the scene, whose input lacks its long tables.
    pub fn scene(&self) -> &Scene {
        &self.rest.scene
    }

    pub fn unpacked(&self) -> Work {
        let mut work = self.rest.clone();
        for (key, rows) in &self.lists {
            *work.scene.input.entry(key) = rows.joined().into();
        }
        for (key, entries) in &self.maps {
            *work.scene.input.entry(key) = Value::map(entries.joined());
        }
        work.parse_again();
        work
    }
}

fn under<'a, T>(tables: &'a [(Arc<str>, T)], key: &str) -> Option<&'a T> {
    tables.iter().find(|(known, _)| &**known == key).map(|(_, table)| table)
}

struct Chunks<T>(Vec<Rc<[T]>>);

impl<T: Clone + PartialEq> Chunks<T> {
    /// Takes over the earlier chunks that still match, from the start and from the end.
    fn new(mut rows: &[T], earlier: Option<&Self>) -> Self {
        let mut unused = earlier.map_or(&[][..], |earlier| &earlier.0);
        let mut chunks = Vec::new();
        while let [first, others @ ..] = unused
            && let Some(rest) = rows.strip_prefix(&first[..])
        {
            chunks.push(first.clone());
            (rows, unused) = (rest, others);
        }
        let mut from_the_end = Vec::new();
        while let [others @ .., last] = unused
            && let Some(rest) = rows.strip_suffix(&last[..])
        {
            from_the_end.push(last.clone());
            (rows, unused) = (rest, others);
        }
        chunks.extend(rows.chunks(CHUNK).map(Rc::from));
        chunks.extend(from_the_end.into_iter().rev());
        Self(chunks)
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
