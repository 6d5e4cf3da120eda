//! What each `Edit` does to a scene. An edit that does not fit the scene does nothing.

use faultline_base::RealFigures;
use faultline_base::ViewOptions;
use faultline_base::{Edit, Place, Rng, Value, list};
use faultline_core::draft::FieldShape;
use faultline_core::draft::editing::{remove_item, toggle_member};
use faultline_core::lab::Editor;
use faultline_scene::Scene;

pub fn apply_edit(edit: &Edit, scene: &mut Scene, editor: &'static dyn Editor, rng: &mut Rng) {
    match edit {
        Edit::Set(place, value) => set(scene.input.entry(&place.field), place, value),
        Edit::InsertLine { field, at, line } => insert_line(scene.input.entry(field), *at, line),
        Edit::Open(input) => scene.input = input.clone(),
        Edit::AddRow(field) => {
            let row = editor.new_row(field, &scene.input);
            scene.input.entry(field).items_mut().push(row);
        }
        Edit::Append(field, row) => scene.input.entry(field).items_mut().push(row.clone()),
        Edit::RemoveRow(field, row) => remove_row(scene, field, *row),
        Edit::MoveRow { field, from, to } => move_row(scene.input.entry(field), *from, *to),
        Edit::RemoveItem(item) => forget_item(scene, item),
        Edit::Toggle { field, item, member } => toggle_member(scene.input.entry(field), item, member),
        Edit::View(option, value) => scene.view.set(option, value.clone()),
        Edit::Position { option, item, x, y } => {
            let positions = scene.view.entry(option).items_mut();
            positions.retain(|row| row.at(0).text() != Some(item));
            positions.push(list![item.as_str(), *x, *y]);
        }
        Edit::Seek(step) => scene.step = *step,
        Edit::Strategy(strategy) => scene.strategy = strategy.clone(),
        Edit::Tool(name) => {
            let Some(tool) = editor.tool(name) else { return };
            let convention = scene.convention();
            (tool.apply)(&mut scene.input, rng);
            // Random inputs are made in the default convention.
            if scene.convention() != convention {
                scene.input = scene.about().translated(&scene.input, &convention);
            }
            if tool.resets_view {
                scene.view = ViewOptions::empty();
                scene.recorded = RealFigures::default();
            }
        }
        Edit::Perform(verb) => {
            if let Some(Ok(input)) = editor.simple().map(|simple| simple.perform(&scene.input, verb)) {
                scene.input = input;
            }
        }
        Edit::All(edits) => {
            for edit in edits {
                apply_edit(edit, scene, editor, rng);
            }
        }
    }
}

fn set(field: &mut Value, place: &Place, value: &Value) {
    if !field.is_list() {
        *field = value.clone();
    } else if let Some(cell) =
        field.items_mut().get_mut(place.row).and_then(|row| row.items_mut().get_mut(place.column))
    {
        *cell = value.clone();
    }
}

/// What follows the new line keeps its indentation.
fn insert_line(field: &mut Value, at: usize, line: &str) {
    let Some((before, after)) = field.text().and_then(|text| text.split_at_checked(at)) else { return };
    let current = before.rsplit('\n').next().unwrap_or(before);
    let indent = &current[..current.len() - current.trim_start().len()];
    let text = match after {
        "" if current.trim().is_empty() => format!("{before}{line}"),
        "" => format!("{before}\n{line}"),
        _ => format!("{before}{line}\n{indent}{after}"),
    };
    *field = text.as_str().into();
}

fn move_row(table: &mut Value, from: usize, to: usize) {
    if from.max(to) < table.items().len() {
        let row = table.items_mut().remove(from);
        table.items_mut().insert(to, row);
    }
}

fn remove_row(scene: &mut Scene, key: &str, row: usize) {
    let (form, length) = (scene.schema(), scene.input.get(key).items().len());
    if row >= length {
        return;
    }
    let removed = scene.input.entry(key).items_mut().remove(row);
    let declared_an_item = form.iter().any(|field| field.key == key && matches!(field.shape, FieldShape::List(_)));
    if let Some(item) = removed.text().filter(|_| declared_an_item && !scene.input.get(key).items().contains(&removed))
    {
        forget_item(scene, item);
    }
    // The chosen row stays chosen, and stays in range.
    for choice in form.iter().filter(|field| field.shape == FieldShape::Choice) {
        let first = form[0].first_row();
        if let Some(chosen) = scene.input.get(choice.key).number().map(|chosen| (chosen as usize).saturating_sub(first))
        {
            let chosen = (chosen - usize::from(chosen > row)).min(length.saturating_sub(2));
            scene.input.set(choice.key, (chosen + first).into());
        }
    }
}

fn forget_item(scene: &mut Scene, item: &str) {
    remove_item(scene.about().inputs.fields, &mut scene.input, item);
    remove_item(scene.about().inputs.view_options, &mut scene.view, item);
}
