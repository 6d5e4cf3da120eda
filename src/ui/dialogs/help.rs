use crate::ui::Page;
use crate::ui::keys::KEYS;
use crate::ui::widgets::{table, tag, wrap};
use yew::Html;

const CONDITIONS: &str = "Each boxed condition in the code can be rewritten. Use whole numbers, true, false, its variables, \
    + - * // %, < <= > >= == !=, not, and, or, min(a, b) and max(a, b). Division rounds down.";
const NOTATION: &str = "Put a name in double quotes if it holds a space or a sign, or if it is text that looks like a number. \
    In the text view, # starts a comment. Regions are written 'a: 'b + 'c, 'a = 'b, 'a demands 1 2, 'a universal 3 and 'a forbidden 4.";

const FILES: &str = "Drop or paste a spreadsheet, JSON, a saved scene or a lesson anywhere on the page. \
    These commands make a GC log, and a dump of the borrow checker (mir_dump/*.nll.0.mir):";
const COMMANDS: [&str; 2] =
    ["java -Xlog:gc,gc+age=trace:file=gc.log Main", "RUSTC_BOOTSTRAP=1 rustc -Zdump-mir=nll main.rs"];

pub fn view(page: &Page) -> Html {
    let keys = KEYS.iter().map(|(keys, action)| wrap("tr", "", vec![tag("th", "", keys), tag("td", "", action)]));
    let mut parts = vec![table("key-list", &[], keys.collect())];
    let about = page.state.document().map(|document| document.scene().about());
    let reality = about.map(|about| {
        format!("{} The bug and its failed fix are case {} of the Failure Map archive.", about.reality, about.credit)
    });
    let sections = [("Your own rules", CONDITIONS), ("Typing an input", NOTATION)];
    for (heading, text) in
        sections.into_iter().chain(reality.as_deref().map(|text| ("Where the real system differs", text)))
    {
        parts.extend([tag("h3", "", heading), tag("p", "", text)]);
    }
    parts.extend([tag("h3", "", "Your own files"), tag("p", "", FILES)]);
    parts.extend(COMMANDS.map(|command| tag("code", "", command)));
    parts.into_iter().collect()
}
