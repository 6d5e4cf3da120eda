//! Markdown as a tree of a few kinds of element. None has an attribute of the author's making, so a lesson can carry no script, no HTML
//! and no request.

use faultline_base::words::clipped;
use faultline_base::{Error, Name, Result};
use faultline_scene::LabId;
use faultline_scene::link::up_to_version;
use faultline_scene::saved::VERSION;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};
use serde::{Deserialize, Serialize};

const DEEPEST: usize = 16;
/// A link that was made from a bare address gets this title, by which it is recognised after parsing.
const BARE: &str = "bare address";
/// A link that has this title, and stands in a ticked answer, leads to the solution of a page's task.
const SOLUTION: &str = "solution";
/// What the address of a link starts with if the link names things in the picture.
const MENTION: &str = "show:";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prose {
    Text(String),
    Element(Markup, Vec<Prose>),
    /// Words that stand for things in the picture. The text has the tokens of their names, between spaces.
    Mention(String, Vec<Prose>),
    /// An item of a task list. It opens to show whether it is right, and the list under it as the reason.
    Answer {
        is_right: bool,
        /// Whether this answer is given by bringing the scene to the page's solution.
        is_the_solution: bool,
        label: Vec<Prose>,
        reason: Vec<Prose>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Markup {
    Paragraph,
    Subheading,
    Quote,
    CodeBlock,
    NumberedList,
    List,
    Item,
    Emphasis,
    Strong,
    Code,
    /// Any other kind of element. Only its text is kept.
    Plain,
}

impl Prose {
    pub fn plain_text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Element(_, parts) | Self::Mention(_, parts) | Self::Answer { label: parts, .. } => {
                parts.iter().map(Self::plain_text).collect()
            }
        }
    }

    /// Lists the answers in this prose, in order.
    pub fn answers(&self) -> Vec<&Self> {
        match self {
            Self::Text(_) | Self::Mention(..) => Vec::new(),
            Self::Element(_, parts) => parts.iter().flat_map(Self::answers).collect(),
            Self::Answer { .. } => vec![self],
        }
    }

    /// Tells for each answer in this prose, in order, whether it is right.
    pub fn verdicts(&self) -> Vec<bool> {
        self.answers().into_iter().map(|answer| matches!(answer, Self::Answer { is_right: true, .. })).collect()
    }

    /// Lists the tokens of all the things that this prose names.
    pub fn mentions(&self) -> Vec<&str> {
        match self {
            Self::Text(_) => Vec::new(),
            Self::Mention(tokens, _) => tokens.split(' ').collect(),
            Self::Element(_, parts) | Self::Answer { label: parts, .. } => {
                parts.iter().flat_map(Self::mentions).collect()
            }
        }
    }

    fn into_parts(self) -> Vec<Self> {
        if let Self::Element(_, parts) = self { parts } else { vec![self] }
    }
}

/// A heading of the first or second level, and the text under it.
#[derive(Default)]
pub struct Section {
    pub title: String,
    pub body: Vec<Prose>,
    /// The first link to a scene, which is left out of the body.
    pub link: Option<String>,
    /// The link to the scene that solves the section's task.
    pub solution: Option<String>,
    /// The list in the section's comment `<!-- controls: … -->`, which is left out of the body too.
    pub controls: Option<String>,
}

/// Cuts a text into sections. The first is what stands before any `##` heading, and each such heading starts another.
pub fn sections(markdown: &str) -> Result<Vec<Section>> {
    let (mut builder, markdown) = (SectionBuilder::default(), with_bare_addresses_as_links(markdown));
    for event in Parser::new_ext(&markdown, Options::ENABLE_TASKLISTS | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS) {
        match event {
            Event::Start(_) if builder.open.len() == DEEPEST => {
                return Err(Error::too_large(format!("the text nests past the limit of {DEEPEST} levels")));
            }
            Event::Start(tag) => {
                builder.open.push(OpenElement { tag, parts: Vec::new(), is_ticked: None, has_the_solution: false })
            }
            Event::End(_) => builder.close(),
            Event::TaskListMarker(is_ticked) => builder.tick(is_ticked),
            Event::Code(text) => builder.add(Prose::Element(Markup::Code, vec![Prose::Text(text.into_string())])),
            Event::Text(text) => builder.add(Prose::Text(text.into_string())),
            Event::Html(html) | Event::InlineHtml(html) => match controls_in(&html) {
                Some(list) => *builder.section.controls.get_or_insert_default() += &format!("{list},"),
                None => builder.add(Prose::Text(html.into_string())),
            },
            _ => builder.add(Prose::Text(" ".into())),
        }
    }
    builder.ends_in_a_part_title = false;
    builder.end_section();
    Ok(builder.finished)
}

/// Returns the list, if this HTML is the comment that lists a page's controls.
fn controls_in(html: &str) -> Option<&str> {
    let (word, list) = html.trim().strip_prefix("<!--")?.strip_suffix("-->")?.split_once(':')?;
    word.trim().eq_ignore_ascii_case("controls").then_some(list)
}

/// Reads a text as a whole, without cutting it into sections.
pub fn prose(markdown: &str) -> Result<Vec<Prose>> {
    let flatten = |Section { title, body, .. }| {
        let heading = (!title.is_empty()).then(|| Prose::Element(Markup::Subheading, vec![Prose::Text(title)]));
        heading.into_iter().chain(body)
    };
    Ok(sections(markdown)?.into_iter().flat_map(flatten).collect())
}

#[derive(Default)]
struct SectionBuilder<'a> {
    finished: Vec<Section>,
    section: Section,
    /// The elements that have begun and not ended yet, from the outermost to the innermost.
    open: Vec<OpenElement<'a>>,
    /// The first address of a scene that stands bare in this section. It counts if no link does.
    bare_address: Option<String>,
    /// Whether the section ends, so far, in a heading of the first level.
    ends_in_a_part_title: bool,
}

struct OpenElement<'a> {
    tag: Tag<'a>,
    parts: Vec<Prose>,
    /// Whether the box is ticked, if the element is an item of a task list.
    is_ticked: Option<bool>,
    has_the_solution: bool,
}

impl SectionBuilder<'_> {
    fn add(&mut self, prose: Prose) {
        self.ends_in_a_part_title &= !self.open.is_empty();
        self.open.last_mut().map_or(&mut self.section.body, |parent| &mut parent.parts).push(prose);
    }

    fn end_section(&mut self) {
        let mut ended = std::mem::take(&mut self.section);
        ended.link = ended.link.or(self.bare_address.take());
        self.bare_address = None;
        // The title of a part belongs to the page that it introduces.
        self.section.body.extend(ended.body.pop_if(|_| std::mem::take(&mut self.ends_in_a_part_title)));
        self.finished.push(ended);
    }

    fn tick(&mut self, is_ticked: bool) {
        if let Some(item) = self.open.iter_mut().rfind(|element| element.tag == Tag::Item) {
            item.is_ticked = Some(is_ticked);
        }
    }

    fn close(&mut self) {
        let Some(OpenElement { tag, mut parts, is_ticked, has_the_solution }) = self.open.pop() else { return };
        let has_a_title = !self.finished.is_empty() || !self.section.title.is_empty();
        let may_be_the_solution =
            self.section.solution.is_none() && self.open.iter().any(|element| element.is_ticked == Some(true));
        match (tag, is_ticked) {
            (Tag::Heading { level: HeadingLevel::H1, .. }, _) if has_a_title => {
                self.add(Prose::Element(Markup::Subheading, parts));
                self.ends_in_a_part_title = self.open.is_empty();
            }
            (Tag::Heading { level: level @ (HeadingLevel::H1 | HeadingLevel::H2), .. }, _) => {
                if level == HeadingLevel::H2 {
                    self.end_section();
                }
                self.section.title = parts.iter().map(Prose::plain_text).collect();
            }
            (Tag::Link { dest_url, title, .. }, _) if &*title == BARE => {
                self.bare_address.get_or_insert(dest_url.into_string());
            }
            (Tag::Link { dest_url, title, .. }, _) if &*title == SOLUTION && may_be_the_solution => {
                self.section.solution = Some(dest_url.into_string());
                if let Some(item) = self.open.iter_mut().rfind(|element| element.is_ticked == Some(true)) {
                    item.has_the_solution = true;
                }
                self.add(Prose::Element(Markup::Plain, parts));
            }
            (Tag::Link { dest_url, .. }, _) if dest_url.starts_with(MENTION) => {
                self.add(mention(&dest_url[MENTION.len()..], parts));
            }
            (Tag::Link { dest_url, .. }, _) if self.section.link.is_none() && is_a_scenes_address(&dest_url) => {
                self.section.link = Some(dest_url.into_string());
            }
            (Tag::Link { dest_url, .. }, _) => {
                parts.push(Prose::Text(format!(" ({})", clipped(&dest_url, 200))));
                self.add(Prose::Element(Markup::Plain, parts));
            }
            (Tag::MetadataBlock(_), _) => {}
            (_, Some(is_right)) => self.add(answer(parts, is_right, has_the_solution)),
            (tag, None) if !parts.is_empty() => self.add(Prose::Element(markup_of(&tag), parts)),
            _ => {}
        }
    }
}

fn markup_of(tag: &Tag) -> Markup {
    match tag {
        Tag::Heading { .. } => Markup::Subheading,
        Tag::Paragraph | Tag::HtmlBlock => Markup::Paragraph,
        Tag::BlockQuote(_) => Markup::Quote,
        Tag::CodeBlock(_) => Markup::CodeBlock,
        Tag::List(Some(_)) => Markup::NumberedList,
        Tag::List(None) => Markup::List,
        Tag::Item => Markup::Item,
        Tag::Emphasis => Markup::Emphasis,
        Tag::Strong => Markup::Strong,
        _ => Markup::Plain,
    }
}

/// `names` has commas between the names, and `+` for a space. Without any, the words themselves are the name.
fn mention(names: &str, words: Vec<Prose>) -> Prose {
    let names = if names.is_empty() { words.iter().map(Prose::plain_text).collect() } else { names.replace('+', " ") };
    let tokens: Vec<String> = names.split(',').map(|name| Name::Text(name.trim().into()).token()).collect();
    Prose::Mention(tokens.join(" "), words)
}

fn answer(parts: Vec<Prose>, is_right: bool, is_the_solution: bool) -> Prose {
    let (lists, label): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|part| matches!(part, Prose::Element(Markup::List, _)));
    let items = lists.into_iter().flat_map(Prose::into_parts);
    Prose::Answer { is_right, is_the_solution, label, reason: items.flat_map(Prose::into_parts).collect() }
}

/// Other sites have `#/` in their addresses too. A link of ours that is damaged still counts, so that it is reported.
fn is_a_scenes_address(address: &str) -> bool {
    let Some((_, route)) = address.split_once("#/") else { return false };
    let (lab, query) = route.split_once('?').unwrap_or((route, ""));
    let first_key = query.split('=').next().unwrap_or_default();
    let starts_an_input =
        |lab: LabId| first_key == "z" || lab.about().inputs.fields.iter().any(|field| field.key == first_key);
    LabId::named(lab).is_ok_and(starts_an_input)
        || LabId::named(lab).is_ok() && query.contains("&v=")
        || (1..=VERSION).any(|version| query.ends_with(&format!("&v={version}")))
}

/// Makes a link of each bare address, because Markdown would take its underscores and tildes for emphasis.
fn with_bare_addresses_as_links(markdown: &str) -> String {
    let mut is_in_code = false;
    let as_link = |word: &str| {
        let address = up_to_version(word.trim_end()).trim_end_matches('.');
        let is_bare =
            is_a_scenes_address(address) && address.contains('?') && !address.contains(['(', '<', '>', '`', '"']);
        if is_bare { format!("[](<{address}> \"{BARE}\"){}", &word[address.len()..]) } else { word.into() }
    };
    let rewrite = |line: &str| {
        is_in_code ^= line.trim_start().starts_with("```");
        let is_left = is_in_code || line.contains("]:") || !line.contains("#/");
        if is_left { line.to_string() } else { line.split_inclusive(' ').map(as_link).collect() }
    };
    markdown.split_inclusive('\n').map(rewrite).collect()
}
