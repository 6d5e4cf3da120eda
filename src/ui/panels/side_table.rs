use crate::run::{RowTone, SideRow, SideTable};
use crate::ui::props::Page;
use crate::ui::widgets::{row, table, tag, toggle, wrap};
use yew::Html;

pub fn side_table(page: &Page, side_table: &SideTable) -> Html {
    let view = |line: &SideRow| {
        let cells = line.cells.iter().enumerate().map(|(column, text)| match &line.edit {
            Some(edit) if column == 0 => wrap(
                "td",
                "",
                vec![toggle("link", text, line.tone == RowTone::Chosen, page.sender.click(edit.clone()))],
            ),
            _ => tag("td", "", text),
        });
        row(line.tone.class(), line.item.clone(), cells.collect())
    };
    let table = table(
        if side_table.is_source { "source" } else { "work" },
        &side_table.head.iter().map(String::as_str).collect::<Vec<_>>(),
        side_table.rows.iter().map(view).collect(),
    );
    let is_long = side_table.is_source && side_table.rows.len() > 12;
    let table = if is_long {
        yew::html! { <div class="excerpt" tabindex="0" role="group" aria-label={side_table.title.clone()}>{ table }</div> }
    } else {
        table
    };
    wrap(
        "div",
        if side_table.is_source { "card aside source-card" } else { "card aside" },
        vec![tag("h2", "", &side_table.title), table, tag("p", "note", &side_table.note)],
    )
}
