//! Marking a class's hand-ins.

use super::{Form, field_value, set_field};
use crate::engine::words::count;
use crate::engine::{Value, list};
use crate::page::activity::NO_LINK;
use crate::page::state::Action;
use crate::ui::widgets::{button, table, tag, wrap};
use crate::ui::{Page, Sender, browser, files};
use yew::prelude::*;

const ROWS_SHOWN: usize = 300;

pub fn view(Page { state, sender }: &Page, form: &Form) -> Html {
    let links = field_value(form, "links", "");
    let question = list!["mark", &*links];
    let marked = state.answer(&question);
    let save = marked.cloned().map(|marked| {
        let save = Callback::from(move |_| browser::save("marks.csv", marked.get("csv").text().unwrap_or_default()));
        button("", "Save all as CSV", save)
    });
    let keys = vec![
        button("", "Mark", ask(sender.clone(), question)),
        tag("span", "muted", state.busy.unwrap_or_default()),
        save.unwrap_or_default(),
    ];
    html! {
        <>
            <textarea aria-label="Hand-in links" placeholder="Paste the class’s links, or the mails that hold them" rows="3" wrap="off"
                value={links} oninput={set_field(form, "links")} />
            { wrap("div", "tools", keys) }
            { marked.map(|marked| marks(marked.get("rows").items())).unwrap_or_default() }
        </>
    }
}

fn ask(sender: Sender, question: Value) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        let asked = question.clone();
        let done = move |sender: &Sender, marks| {
            sender.send(Action::Found(asked, marks));
            sender.send(Action::Busy(None));
        };
        let call = ("mark", list![question.at(1)], None);
        files::wait_for(&sender, ["Marking…", "Nothing was marked"], call, Box::new(done));
    })
}

fn marks(rows: &[Value]) -> Html {
    let is_prose =
        |row: &&Value| row.get("remark").text().is_some_and(|remark| !row.has("link") && remark.contains(NO_LINK));
    let (prose, links): (Vec<&Value>, Vec<&Value>) = rows.iter().partition(is_prose);
    let shown = links.iter().take(ROWS_SHOWN).copied().map(row).collect();
    let note =
        format!("Found {}. The CSV also lists {} without one.", count(links.len(), "link"), count(prose.len(), "line"));
    let table = table("cases marks-table", &["Line", "Name", "Exercise", "Score", "Remark"], shown);
    [tag("p", "muted", if prose.is_empty() { "" } else { &note }), table].into_iter().collect()
}

fn row(row: &Value) -> Html {
    let text = |key| row.get(key).text().unwrap_or("–");
    let name = match row.get("link").text() {
        Some(link) => {
            html! { <a href={browser::address_with(link)} target="_blank" rel="noopener">{ row.get("name").text().unwrap_or("Open") }</a> }
        }
        None => text("name").into(),
    };
    let is_marked = row.has("score");
    let exercise = format!("{}, {}, seed {}", text("lab"), text("task"), text("seed"));
    let score = format!("{} of {}", row.get("score"), row.get("out_of"));
    let [exercise, score] = [exercise, score].map(|cell| tag("td", "", if is_marked { &cell } else { "–" }));
    let line = tag("td", "", &row.get("line").to_string());
    wrap("tr", "", vec![line, wrap("td", "", vec![name]), exercise, score, tag("td", "", text("remark"))])
}
