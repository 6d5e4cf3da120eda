//! Saved mail, and the pages of HTML that mail and course systems wrap a link in.

use super::{Found, has_ending};
use faultline_base::{Error, Result};
use mail_parser::decoders::html::html_to_text;
use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{MessageParser, MimeHeaders, PartType};

pub fn recognises(name: &str, bytes: &[u8]) -> bool {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(20_000)]).to_lowercase();
    has_ending(name, &["eml", "mbox"]) || (opening.contains("\nmime-version:") && opening.contains("\ncontent-type:"))
}

/// Adds each message of a mailbox, or the one message that the file is.
pub fn add_all(found: &mut Found, name: &str, bytes: &[u8], package: Option<&str>) -> Result<()> {
    if !bytes.starts_with(b"From ") {
        return add_message(found, name, bytes, package);
    }
    for (number, message) in (1..).zip(MessageIterator::new(bytes).flatten()) {
        add_message(found, &format!("{name}/{number}"), message.contents(), package)?;
    }
    Ok(())
}

fn add_message(found: &mut Found, name: &str, bytes: &[u8], package: Option<&str>) -> Result<()> {
    let (package, first) = (package.or(Some(name)), found.entries.len());
    let Some(message) = MessageParser::default().parse(bytes) else {
        return found.add(name, package, Err(Error::unreadable("this mail is empty or damaged")));
    };
    let mut body = String::new();
    for part in message.text_bodies().chain(message.html_bodies()) {
        match &part.body {
            PartType::Text(text) => body.extend([text, "\n"]),
            PartType::Html(html) => body += &text_of_html(html),
            _ => {}
        }
    }
    found.add(name, package, Ok(body))?;
    for attachment in message.attachments() {
        let own_name =
            attachment.attachment_name().unwrap_or(if attachment.is_message() { "mail.eml" } else { "attachment" });
        found.add_file(&format!("{name}/{own_name}"), attachment.contents(), package)?;
    }
    let sender = message.from().and_then(|from| from.first()?.address());
    found.entries[first..].iter_mut().for_each(|entry| entry.sender = sender.map(String::from));
    Ok(())
}

pub fn is_html(name: &str, text: &str) -> bool {
    let opening: String = text.trim_start().chars().take(9).collect::<String>().to_lowercase();
    has_ending(name, &["html", "htm"]) || opening.starts_with("<!doctype") || opening.starts_with("<html")
}

/// Gives the targets of a page's links, which its text may shorten or not show at all, and then that text.
pub fn text_of_html(html: &str) -> String {
    let targets = ["href=\"", "href='"].into_iter().flat_map(|opening| {
        html.split(opening).skip(1).filter_map(move |rest| rest.split(&opening[5..]).next()).map(html_to_text)
    });
    // Without a space, the text of one block would run into that of the next.
    let spaced = ["</div", "</li", "</td", "</h", "</a", "</pre"]
        .iter()
        .fold(html.to_string(), |html, end| html.replace(end, &format!(" {end}")));
    targets.chain([html_to_text(&spaced)]).map(|line| line + "\n").collect()
}
