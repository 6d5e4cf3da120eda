//! Moves statements within their block, so that one use is over before the other begins.

use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::Site;

/// A statement is moved past at most so many others.
const FARTHEST: usize = 8;

/// Lets the use that comes too late come first.
pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    for block in blocks_around(site) {
        let (at, access) = (block.access, block.statements[block.access]);
        if site.code == "E0382" {
            let Some(moved) = block.position_of(site.origin).filter(|&moved| moved < at) else { continue };
            let title = format!(
                "Use the value on line {} before line {} moves it",
                access.line(),
                block.statements[moved].line()
            );
            repairs.extend([block.moved(at, moved, &title), block.moved(moved, at, &title)].into_iter().flatten());
            continue;
        }
        let holder = site
            .origin
            .statement()
            .and_then(|statement| statement.all(Kind::Binding).next())
            .map_or("the borrow", Node::name);
        let title = format!("Finish with {holder} before line {}", access.line());
        let mentions = block.statements.iter().filter(|statement| statement.mentions(holder));
        let uses = site.noted.iter().chain(mentions).filter_map(|statement| block.position_of(*statement));
        if let Some(used) = uses.filter(|&used| used > at).min() {
            repairs.extend(block.moved(used, at, &title));
            repairs
                .extend((used..block.statements.len()).take(FARTHEST).filter_map(|last| block.moved(at, last, &title)));
        }
    }
}

/// Lets the borrow begin only after the access that it is in the way of.
pub fn propose_a_later_borrow(site: &Site, repairs: &mut Vec<Repair>) {
    for block in blocks_around(site).into_iter().filter(|_| site.is_a_conflict()) {
        let at = block.access;
        let Some(borrow) = block.position_of(site.origin).filter(|&borrow| borrow < at) else { continue };
        let [borrow_line, line] = [borrow, at].map(|index| block.statements[index].line());
        let title = format!("Make the borrow of line {borrow_line} only after line {line}");
        repairs.extend([block.moved(borrow, at, &title), block.moved(at, borrow, &title)].into_iter().flatten());
    }
}

/// Lists the two innermost blocks around the access that an error is about.
fn blocks_around<'s>(site: &Site<'s>) -> Vec<Siblings<'s>> {
    let block_of = |access: Node<'s>| {
        let statements: Vec<Node> = access.parent()?.children().filter(|node| node.is_a_statement()).collect();
        Some(Siblings {
            text: site.root.text(),
            access: statements.iter().position(|other| *other == access)?,
            statements,
        })
    };
    let accesses =
        site.blamed.outward().filter(|node| node.is_a_statement() && (site.is_a_conflict() || site.code == "E0382"));
    accesses.take(2).filter_map(block_of).collect()
}

/// The statements of one block.
struct Siblings<'s> {
    text: &'s str,
    statements: Vec<Node<'s>>,
    /// The position of the statement that has the access.
    access: usize,
}

impl Siblings<'_> {
    fn position_of(&self, inner: Node) -> Option<usize> {
        self.statements.iter().position(|statement| statement.contains(inner))
    }

    /// Moves a statement so that it has the other's position. Returns None if that could change what a name means, or
    /// whether a statement is reached.
    fn moved(&self, from: usize, to: usize, title: &str) -> Option<Repair> {
        let stretch = &self.statements[from.min(to)..=from.max(to)];
        let mover = self.statements[from];
        let shadows = |one: Node, other: Node| {
            one.kind() == Kind::Let && one.all(Kind::Binding).any(|binding| other.mentions(binding.name()))
        };
        let is_in_the_way = |other: &Node| *other != mover && (shadows(mover, *other) || shadows(*other, mover));
        if stretch.len() > FARTHEST + 1
            || stretch.iter().any(|statement| may_leave(*statement))
            || stretch.iter().any(is_in_the_way)
        {
            return None;
        }
        let mut texts: Vec<String> =
            stretch.iter().map(|statement| self.text[statement.with_comments()].to_string()).collect();
        // A block's last expression has no semicolon, and needs one anywhere else.
        let last = stretch[stretch.len() - 1];
        if !last.text().ends_with([';', '}']) {
            texts[stretch.len() - 1].insert(last.end() - last.with_comments().start, ';');
        }
        if from < to {
            texts.rotate_left(1)
        } else {
            texts.rotate_right(1)
        }
        let edits = stretch.iter().zip(texts).map(|(statement, text)| Edit::replace(statement.with_comments(), text));
        Some(Repair::new(title, Cost::Order, edits.collect()))
    }
}

/// Tells whether the statements after this one may be skipped.
fn may_leave(statement: Node) -> bool {
    statement.descendants().any(|node| {
        let is_within = |form: Form| node.outward().take_while(|outer| *outer != statement).any(|outer| outer.is(form));
        let stays_in_its_loop = !node.text().ends_with('?')
            && node.child(Kind::Lifetime).is_none()
            && (is_within(Form::For) || is_within(Form::Loop));
        let never_returns =
            ["panic!", "todo!", "unreachable!", "unimplemented!"].iter().any(|name| node.text().starts_with(name))
                || node.text().ends_with("exit");
        let is_endless = node.is(Form::Loop) && node.text().starts_with("loop") && !node.mentions("break");
        node.is(Form::Return) || (node.is(Form::Jump) && !stays_in_its_loop) || never_returns || is_endless
    })
}
