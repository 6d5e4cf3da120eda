//! Lessons in Markdown. `docs/teaching.md` has the format.
//!
//! The text becomes a tree of `[tag, class, children…]` and plain strings, from a fixed set of tags and with no
//! attributes, so a lesson can carry no script, no HTML and no request.

use crate::engine::activity::PREDICT;
use crate::engine::scene::choose;
use crate::engine::words::clipped;
use crate::engine::{Error, Result, Scene, Value, limits, list, map};
use crate::formats::link;
use crate::formats::notation::merge_groups;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};

const BUILT_IN: [(&str, &str); 3] = [
    ("tenuring", include_str!("../../lessons/tenuring.md")),
    ("heap", include_str!("../../lessons/heap.md")),
    ("regions", include_str!("../../lessons/regions.md")),
];
const LONGEST: usize = 1_000_000;
const MOST_STOPS: usize = 200;
/// Text that has been through a web page or a word processor has these, and Markdown does not take them for spaces.
const NO_BREAK_SPACE: char = '\u{a0}';
const DEEPEST: usize = 16;

pub struct Lesson {
    pub title: String,
    pub stops: Vec<Stop>,
}

pub struct Stop {
    pub title: String,
    body: Vec<Value>,
    pub scene: Scene,
}

pub fn built_in(name: &Value) -> Result<&'static str> {
    Ok(BUILT_IN[choose(name, &BUILT_IN.map(|lesson| lesson.0), "lesson")?].1)
}

pub fn recognises(text: &str) -> bool {
    let is_heading = |line: &str, marks| {
        line.trim_start().strip_prefix(marks).is_some_and(|rest| rest.starts_with(char::is_whitespace))
    };
    is_heading(text, "#") && text.lines().any(|line| is_heading(line, "##")) && text.contains("#/")
}

/// An element that has been opened.
struct Open {
    tag: &'static str,
    children: Vec<Value>,
    /// For an item of a task list: whether it is ticked.
    is_right: Option<bool>,
    address: Option<String>,
}

#[derive(Default)]
struct Section {
    title: String,
    body: Vec<Value>,
    link: Option<String>,
}

fn text_of(node: &Value) -> String {
    node.text().map_or_else(|| node.items().iter().skip(2).map(text_of).collect(), Into::into)
}

fn element(tag: &str, class: &str, children: Vec<Value>) -> Value {
    [tag.into(), class.into()].into_iter().chain(children).collect::<Vec<Value>>().into()
}

fn tag_name(tag: &Tag) -> &'static str {
    match tag {
        Tag::Heading { level: HeadingLevel::H1, .. } => "h1",
        Tag::Heading { level: HeadingLevel::H2, .. } => "h2",
        Tag::Heading { .. } => "h3",
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        _ => "span",
    }
}

/// An answer opens to show whether it is right, and the list under it as the reason.
fn answer(children: Vec<Value>, is_right: bool) -> Value {
    let (reasons, label): (Vec<Value>, Vec<Value>) =
        children.into_iter().partition(|child| child.at(0).text() == Some("ul"));
    let verdict = element(
        "strong",
        if is_right { "holds" } else { "broken" },
        vec![if is_right { "✓ Right. " } else { "✕ No. " }.into()],
    );
    let reasons =
        reasons.iter().flat_map(|list| &list.items()[2..]).flat_map(|item| item.items().iter().skip(2).cloned());
    let shown = vec![element("summary", "", label), element("div", "", [verdict].into_iter().chain(reasons).collect())];
    element("li", "answer", vec![element("details", "", shown)])
}

/// The text before the first stop, then each stop.
fn sections(markdown: &str) -> Result<Vec<Section>> {
    let (mut sections, mut section, mut open) = (Vec::new(), Section::default(), Vec::<Open>::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TASKLISTS) {
        let node: Value = match event {
            Event::Start(_) if open.len() == DEEPEST => {
                return Err(Error::too_large(format!("the lesson nests past the limit of {DEEPEST} levels")));
            }
            Event::Start(tag) => {
                let address = if let Tag::Link { dest_url, .. } = &tag { Some(dest_url.to_string()) } else { None };
                open.push(Open { tag: tag_name(&tag), children: Vec::new(), is_right: None, address });
                continue;
            }
            Event::TaskListMarker(is_ticked) => {
                open.iter_mut()
                    .rev()
                    .find(|open| open.tag == "li")
                    .into_iter()
                    .for_each(|item| item.is_right = Some(is_ticked));
                continue;
            }
            Event::End(_) => match open.pop() {
                Some(Open { tag: tag @ ("h1" | "h2"), children, .. }) => {
                    if tag == "h2" {
                        sections.push(std::mem::take(&mut section));
                    }
                    section.title = children.iter().map(text_of).collect();
                    continue;
                }
                Some(Open { address: Some(address), .. }) if section.link.is_none() && address.contains("#/") => {
                    section.link = Some(address);
                    continue;
                }
                Some(Open { address: Some(address), mut children, .. }) => {
                    children.push(format!(" ({})", clipped(&address, 200)).into());
                    element("span", "", children)
                }
                Some(Open { children, is_right: Some(is_right), .. }) => answer(children, is_right),
                Some(Open { tag, children, .. }) if !children.is_empty() => element(tag, "", children),
                _ => continue,
            },
            Event::Code(text) => element("code", "", vec![(*text).into()]),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => (*text).into(),
            _ => " ".into(),
        };
        open.last_mut().map_or(&mut section.body, |parent| &mut parent.children).push(node);
    }
    sections.push(section);
    Ok(sections)
}

impl Lesson {
    pub fn read(markdown: &str) -> Result<Self> {
        limits::at_most(markdown.len(), LONGEST, "bytes in a lesson")?;
        let mut sections = sections(&markdown.trim_start_matches('\u{feff}').replace(NO_BREAK_SPACE, " "))?;
        limits::at_most(sections.len() - 1, MOST_STOPS, "stops")?;
        let opening = sections.remove(0);
        let first_link = opening.link.or_else(|| sections.iter().find_map(|section| section.link.clone()));
        let (mut stops, mut preface) = (Vec::<Stop>::new(), opening.body);
        for (number, Section { title, body, link }) in (1..).zip(sections) {
            let scene = match (link.as_ref(), stops.last()) {
                // A stop with no scene of its own keeps the one before it.
                (None, Some(before)) => Ok(before.scene.clone()),
                (own, _) => (own.or(first_link.as_ref()))
                    .ok_or_else(|| Error::invalid("no stop has a link to a scene"))
                    .and_then(|address| read_scene(address)),
            };
            let scene = scene.map_err(|error| error.within(&format!("stop {number} (“{}”)", clipped(&title, 40))))?;
            stops.push(Stop { title, body: [std::mem::take(&mut preface), body].concat(), scene });
        }
        if stops.is_empty() {
            return Err(Error::invalid(
                "the lesson has no stop: each begins with a heading such as “## The first stop”",
            ));
        }
        Ok(Self {
            title: Some(opening.title).filter(|title| !title.is_empty()).unwrap_or_else(|| "A lesson".into()),
            stops,
        })
    }

    pub fn to_value(&self) -> Value {
        let stop =
            |stop: &Stop| map! { "title": &*stop.title, "body": stop.body.clone(), "scene": stop.scene.to_value() };
        map! { "title": &*self.title, "stops": self.stops.iter().map(stop).collect::<Value>() }
    }

    /// As the API's `read` gives it: a scene for each stop.
    pub fn to_reading(&self) -> Value {
        map! {
            "scenes": self.stops.iter().map(|stop| stop.scene.to_value()).collect::<Value>(),
            "labels": self.stops.iter().map(|stop| &*stop.title).collect::<Value>(),
            "warnings": list![],
            "summary": format!("Read the lesson “{}”.", self.title),
            "ambiguous": false,
        }
    }
}

/// A link may have been copied from within another lesson; of what it was used for, only predicting is kept.
fn read_scene(address: &str) -> Result<Scene> {
    let mut scene = link::read(address)?;
    scene.activity.entries_mut().retain(|(key, _)| &**key == PREDICT.key);
    scene.input = merge_groups(scene.lab, &scene.input);
    match scene.input.entries() {
        [] => Err(Error::invalid("its link holds no input")),
        _ => Ok(scene),
    }
}
