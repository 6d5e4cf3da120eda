//! What an element is called: its key, and something more only where the key alone would not do.

use super::instance::{Command, Instance, Node};
use crate::base::Name;
use std::collections::HashMap;

/// The elements that share a key with another at some time.
#[derive(Clone, Default)]
pub struct Namesakes {
    /// For the bits of a key and an id: its place among those with that key, counted from 1.
    places: HashMap<(u64, u32), u32>,
}

impl Namesakes {
    fn among(nodes: impl Iterator<Item = Node>) -> Self {
        let (mut places, mut holders) = (HashMap::new(), HashMap::new());
        for Node { id, key } in nodes {
            let (first, count) = holders.entry(key.to_bits()).or_insert((id, 1));
            if *first != id {
                places.insert((key.to_bits(), *first), 1);
                places.entry((key.to_bits(), id)).or_insert_with(|| {
                    *count += 1;
                    *count
                });
            }
        }
        Self { places }
    }
}

impl Instance {
    pub fn name(&self, id: u32) -> &Name {
        &self.ids[id as usize]
    }

    pub fn key(&self, node: Node) -> String {
        self.scale.show(node.key)
    }

    /// Its id if that says something, as a timer's name does. Otherwise "1st" or "2nd", if its key is shared.
    pub fn tag(&self, node: Node) -> Option<String> {
        let namesakes = self.namesakes.get_or_init(|| Namesakes::among(self.nodes()));
        let place = || namesakes.places.get(&(node.key.to_bits(), node.id)).copied().map(ordinal);
        let name = self.name(node.id);
        if is_telling(name, &self.key(node)) { Some(name.to_string()) } else { place() }
    }

    /// What follows a key in a sentence: " (beep)", " (2nd)" or nothing.
    pub fn tag_after_key(&self, node: Node) -> String {
        self.tag(node).map(|tag| format!(" ({tag})")).unwrap_or_default()
    }

    /// "4", or "30 (beep)".
    pub fn mention(&self, node: Node) -> String {
        self.key(node) + &self.tag_after_key(node)
    }

    /// The command in words, as in "delete a".
    pub fn spell(&self, command: Command) -> String {
        // A number alone would be taken for the key.
        let who = |id: u32| match (self.name(id), self.nodes().find(|node| node.id == id)) {
            (Name::Number(number), Some(node)) if self.key(node) != number.to_string() => {
                format!("{} (id {number})", self.key(node))
            }
            (name, _) => name.to_string(),
        };
        match command {
            Command::Push(node) => format!("insert {}", who(node.id)),
            Command::Pop => "extract the root".into(),
            Command::Erase(id) => format!("delete {}", who(id)),
            Command::Update(node) => format!("change the key of {}", who(node.id)),
            Command::Build | Command::Sort => command.verb().into(),
        }
    }
}

/// Whether an id is a word of its own, and not one that was made up from a count or from the key.
pub fn is_telling(id: &Name, key: &str) -> bool {
    let id = id.spelling();
    let is_from_key = key.contains(char::is_alphabetic) && id.starts_with(key);
    id.chars().filter(|c| c.is_alphabetic()).nth(2).is_some() && !is_from_key
}

fn ordinal(place: u32) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}
