use crate::engine::ToolHelp;
use crate::labs::LabId;
use crate::ui::keys::KEYS;
use crate::ui::props::Page;
use crate::ui::widgets::{table, tag, wrap};
use yew::Html;

const CONDITIONS: &str = "Each boxed condition in the code can be rewritten. Use whole numbers, true, false, its variables, \
    + - * // %, < <= > >= == !=, not, and, or, min(a, b) and max(a, b). Division rounds down.";
const NOTATION: &str = "Put a name in double quotes if it holds a space or a sign, or if it is text that looks like a number. \
    In the text view, # starts a comment.";

const FILES: &str =
    "Drop or paste a spreadsheet (cells, CSV, xlsx or ods), JSON, a saved scene or a lesson anywhere on the page.";

pub fn view(page: &Page) -> Html {
    let keys = KEYS.iter().map(|(keys, action)| wrap("tr", "", vec![tag("th", "", keys), tag("td", "", action)]));
    let mut parts = vec![table("key-list", &[], keys.collect())];
    let about = page.state.document().map(|document| document.scene().about());
    let mut section = |heading, text: &str| parts.extend([tag("h3", "", heading), tag("p", "", text)]);
    section("Your own rules", CONDITIONS);
    let typing = LabId::all().map(|lab| lab.about().editor.typing_help).filter(|help| !help.is_empty());
    section("Typing an input", &[NOTATION].into_iter().chain(typing).collect::<Vec<_>>().join(" "));
    if let Some(about) = about {
        let credit =
            about.credit.map(|case| format!(" The bug and its failed fix are case {case} of the Failure Map archive."));
        section("Where the real system differs", &format!("{}{}", about.reality, credit.unwrap_or_default()));
    }
    let tools: Vec<&ToolHelp> = LabId::all().filter_map(|lab| lab.about().files.tool.as_ref()).collect();
    let made: Vec<String> = tools.iter().map(|tool| format!("{} ({})", tool.makes, tool.file)).collect();
    section("Your own files", &format!("{FILES} These commands make {}:", made.join(" and ")));
    parts.extend(tools.iter().flat_map(|tool| tool.commands).map(|command| tag("code", "", command)));
    parts.into_iter().collect()
}
