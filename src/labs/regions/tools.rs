//! Random inputs, and the changes that buttons and the picture make.

use super::input::{DEMANDS, EDGES, EQUALITIES, FORBIDDEN, Input, REGIONS, UNIVERSAL};
use super::picture::POSITIONS;
use super::structure::{Components, Groups};
use crate::engine::edit::{Button, Dice, unused_letters};
use crate::engine::name::sorted_range;
use crate::engine::{Name, Scene, Value, list, map};

pub fn tools() -> Vec<Button> {
    vec![
        Button::tool("Shuffle", "random-order"),
        Button::tool("Dependency order", "order"),
        Button::tool("Reverse of that", "reverse"),
    ]
}

pub fn new_row(field: &str, input: &Value) -> Value {
    let regions = input.get(REGIONS.key).items();
    match regions {
        _ if field == REGIONS.key => {
            let is_bare = regions.first().and_then(Value::text).is_some_and(|name| !name.starts_with('\''));
            unused_letters(if is_bare { "" } else { "'" }, regions.iter()).into()
        }
        [.., before, last] => list![before, last],
        _ => list![regions.first(), regions.first()],
    }
}

pub fn apply(tool: &str, subject: &Value, scene: &mut Scene, dice: &mut Dice) {
    let input = &mut scene.input;
    match tool {
        "random-order" => dice.shuffle(input.entry(EDGES.key).items_mut()),
        "order" | "reverse" => order_edges(input, tool == "reverse"),
        "add-region" => {
            let name = if subject.is_null() { new_row(REGIONS.key, input) } else { subject.clone() };
            input.entry(REGIONS.key).items_mut().push(name);
        }
        "remove-item" => remove_region(scene, subject),
        "rename-item" => rename_region(scene, subject.at(0), subject.at(1)),
        // Points flow along the drag, so its end contains its start.
        "connect" => input.entry(EDGES.key).items_mut().push(list![subject.at(1), subject.at(0)]),
        "remove-row" => {
            let rows = input.entry(subject.at(0).text().unwrap_or(EDGES.key)).items_mut();
            if let Some(row) = subject.at(1).number().map(|row| row as usize).filter(|row| *row < rows.len()) {
                rows.remove(row);
            }
        }
        "toggle" => toggle(input.entry(subject.at(0).text().unwrap_or(DEMANDS.key)), subject.at(1), subject.at(2)),
        "move" => {
            let positions = scene.view.entry(POSITIONS.key).items_mut();
            positions.retain(|row| row.at(0) != subject.at(0));
            positions.push(subject.clone());
        }
        _ => scene.replace_input(random(dice)),
    }
}

fn remove_region(scene: &mut Scene, name: &Value) {
    for (key, field) in scene.input.entries_mut() {
        match &**key {
            _ if field.is_null() => {}
            key if key == REGIONS.key => field.items_mut().retain(|region| region != name),
            key if key == EDGES.key || key == EQUALITIES.key => {
                field.items_mut().retain(|pair| !pair.items().contains(name))
            }
            _ => field.entries_mut().retain(|(region, _)| Some(&**region) != name.text()),
        }
    }
    if scene.view.has(POSITIONS.key) {
        scene.view.entry(POSITIONS.key).items_mut().retain(|row| row.at(0) != name);
    }
}

/// Renames the region wherever it is mentioned, apart from the list that declares it.
fn rename_region(scene: &mut Scene, old: &Value, new: &Value) {
    let rename_in = |rows: &mut Value, columns: usize| {
        let cells = rows
            .items_mut()
            .iter_mut()
            .filter(|row| row.items().contains(old))
            .flat_map(|row| row.items_mut().iter_mut().take(columns));
        cells.filter(|cell| *cell == old).for_each(|cell| *cell = new.clone());
    };
    for (key, field) in scene.input.entries_mut().iter_mut().chain(scene.view.entries_mut()) {
        match (&**key, &*field, new) {
            (key, Value::List(_), _) if key == EDGES.key || key == EQUALITIES.key => rename_in(field, 2),
            (key, Value::List(_), _) if key == POSITIONS.key => rename_in(field, 1),
            (_, Value::Map(_), Value::Text(new)) => {
                field
                    .entries_mut()
                    .iter_mut()
                    .filter(|entry| Some(&*entry.0) == old.text())
                    .for_each(|entry| entry.0 = new.clone());
            }
            _ => {}
        }
    }
}

fn toggle(groups: &mut Value, region: &Value, point: &Value) {
    let points = groups.entry(region.text().unwrap_or_default()).items_mut();
    if points.contains(point) {
        points.retain(|other| other != point);
    } else {
        points.push(point.clone());
    }
    groups.entries_mut().retain(|(_, points)| !points.items().is_empty());
}

/// In dependency order a region's links come after those that feed it, so one pass carries a point all the way.
fn order_edges(value: &mut Value, reversed: bool) {
    let Ok(Input { graph, .. }) = Input::read(value) else { return };
    let components = Components::new(graph.regions, &graph.links, &Groups::incoming(graph.regions, &graph.links));
    let rank = |edge: usize| {
        [graph.links[edge].into, graph.links[edge].from].map(|region| components.of_region[region as usize])
    };
    let mut order = sorted_range(graph.edges, &|a, b| rank(a).cmp(&rank(b)));
    if reversed {
        order.reverse();
    }
    let edges: Value = order.into_iter().map(|edge| value.get(EDGES.key).at(edge as usize)).collect();
    value.set(EDGES.key, edges);
}

fn random(dice: &mut Dice) -> Value {
    let size = dice.between(4, 6) as usize;
    let name = |region: usize| format!("'{}", Name::letters(region));
    let mut edges: Vec<Value> =
        (1..size).map(|region| list![name(region - 1 - dice.below(region.min(2))), name(region)]).collect();
    if dice.one_in(2) {
        edges.push(list![name(size - 1), name(1 + dice.below(size - 2))]);
    }
    dice.shuffle(&mut edges);
    let mut input = map! { "regions": (0..size).map(name).collect::<Value>(), "edges": edges };
    for point in 1..=4_u32 {
        let field = if point == 4 && dice.one_in(2) { &UNIVERSAL } else { &DEMANDS };
        input.entry(field.key).entry(&name(1 + dice.below(size - 1))).items_mut().push(point.into());
    }
    input.entry(FORBIDDEN.key).set(&name(dice.below(2)), list![dice.between(1, 4)]);
    input
}
