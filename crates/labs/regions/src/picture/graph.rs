//! Draws lifetimes as boxes, and constraints as arrows along which points flow.

use super::plan::{Arrow, ArrowPart, GraphNode, GraphPlan};
use super::state::PictureState;
use crate::schema::OUTLIVES;
use crate::schema::row_of_constraint;
use crate::snapshot::Focus;
use crate::strategy::Strategy;
use crate::view::{POSITIONS, WHY};
use faultline_base::number::compact;
use faultline_base::words::{clipped, count};
use faultline_base::{Edit, list};
use faultline_core::picture::drawing::Control;
use faultline_core::picture::{Drawing, Gesture, SMALL, Style, Tone, Vec2, fitted, path, text_width, toward};

/// With more arrows than this, labels would clutter the picture, so only the active arrow has one.
const MOST_LABELLED: usize = 8;

struct GraphPainter<'a> {
    picture: &'a PictureState<'a>,
    plan: &'a GraphPlan,
    origin: Vec2,
    /// The centres and half sizes of the boxes that labels must keep clear of.
    taken: Vec<(Vec2, Vec2)>,
}

pub fn draw(drawing: &mut Drawing, picture: &PictureState, plan: &GraphPlan, origin: Vec2) {
    let half = (plan.node_size.0 / 2.0, plan.node_size.1 / 2.0);
    let mut graph =
        GraphPainter { picture, plan, origin, taken: plan.nodes.iter().map(|node| (node.at, half)).collect() };
    graph.cycles(drawing);
    for (index, arrow) in plan.arrows.iter().enumerate() {
        graph.arrow(drawing, index, arrow);
    }
    for node in &plan.nodes {
        graph.node(drawing, node);
    }
    for node in &plan.nodes {
        graph.points(drawing, node);
    }
    for (index, arrow) in plan.arrows.iter().enumerate() {
        graph.label(drawing, index, arrow);
    }
    if picture.viewport.editing {
        for node in &plan.nodes {
            graph.handles(drawing, node);
        }
    }
}

fn shifted(point: Vec2, by: Vec2) -> Vec2 {
    (point.0 + by.0, point.1 + by.1)
}

impl GraphPainter<'_> {
    /// Returns the point at which the line from a node's centre to `target` leaves the node.
    fn rim(&self, centre: Vec2, target: Vec2) -> Vec2 {
        let (dx, dy) = (target.0 - centre.0, target.1 - centre.1);
        let share = ((self.plan.node_size.0 / 2.0 + 1.0) / dx.abs().max(0.01))
            .min((self.plan.node_size.1 / 2.0 + 1.0) / dy.abs().max(0.01));
        (centre.0 + dx * share, centre.1 + dy * share)
    }

    /// Returns the corners of an arrow. It runs straight past each layer that it only crosses.
    fn route(&self, arrow: &Arrow) -> Vec<Vec2> {
        let (from, to) = (self.plan.nodes[arrow.ends.0].at, self.plan.nodes[arrow.ends.1].at);
        let (width, height) = self.plan.node_size;
        if arrow.ends.0 == arrow.ends.1 {
            return [(-26.0, 0.0), (-26.0, -16.0), (-8.0, -16.0), (-8.0, 0.0)]
                .map(|corner| shifted(from, shifted(corner, (0.0, -height / 2.0))))
                .into();
        }
        let reach = if self.plan.flows_down {
            (0.0, (height / 2.0).copysign(to.1 - from.1))
        } else {
            ((width / 2.0).copysign(to.0 - from.0), 0.0)
        };
        let mut route: Vec<Vec2> =
            arrow.bends.iter().flat_map(|&bend| [shifted(bend, (-reach.0, -reach.1)), shifted(bend, reach)]).collect();
        let (first, last) = (route.first().copied().unwrap_or(to), route.last().copied().unwrap_or(from));
        route.insert(0, self.rim(from, first));
        route.push(self.rim(to, last));
        route
    }

    /// Under the components strategy, draws a band around the lifetimes of each cycle that has been merged.
    fn cycles(&self, drawing: &mut Drawing) {
        let history = self.picture.history;
        let plan = self.plan;
        if history.strategy != Strategy::Components {
            return;
        }
        let component = |node: usize| history.components().of_lifetime[plan.nodes[node].lifetime as usize];
        let tone = |component: u32| match self.picture.focus {
            Focus::Collapsing(now) | Focus::Sharing(now) if now == component => Tone::NOW,
            Focus::Collapsing(now) if now < component => Tone::HIDDEN,
            _ if self.picture.step < 2 => Tone::HIDDEN,
            _ => Tone::HELD,
        };
        for (index, arrow) in plan
            .arrows
            .iter()
            .enumerate()
            .filter(|(_, arrow)| arrow.ends.0 != arrow.ends.1 && component(arrow.ends.0) == component(arrow.ends.1))
        {
            drawing
                .mark("band", index, self.origin, tone(component(arrow.ends.0)))
                .path(path('M', &self.route(arrow)), Style::BAND);
        }
        for (index, node) in
            plan.nodes.iter().enumerate().filter(|(index, _)| history.components().is_cycle(component(*index)))
        {
            let (width, height) = shifted(plan.node_size, (14.0, 14.0));
            drawing.mark("group", index, shifted(self.origin, node.at), tone(component(index))).rect(
                (-width / 2.0, -height / 2.0),
                (width, height),
                Style::WASH,
            );
        }
    }

    fn arrow(&self, drawing: &mut Drawing, index: usize, arrow: &Arrow) {
        let picture = self.picture;
        let instance = &self.picture.history.instance;
        let active = arrow.constraints.iter().find(|part| Some(part.constraint) == picture.notes.active_constraint);
        let (tone, style) = match active {
            Some(_) => (Tone::NOW, Style::WIRE | Style::THICK),
            None if arrow.constraints.iter().any(|part| picture.is_open(part.constraint)) => {
                (Tone::BROKEN, Style::WIRE | Style::THICK | Style::DASHED)
            }
            None if arrow.constraints.iter().any(|part| picture.shown_chain().contains(&part.constraint)) => {
                (Tone::HELD, Style::WIRE | Style::THICK)
            }
            None => (Tone::NEUTRAL, Style::WIRE),
        };
        let mut route = self.route(arrow);
        let mark = drawing.mark("wire", index, self.origin, tone);
        for forwards in [true, false] {
            let has_head = |part: &ArrowPart| part.is_forwards == forwards;
            if active.map_or_else(|| arrow.constraints.iter().any(has_head), has_head) {
                let (tip, before) = if forwards { (route.len() - 1, route.len() - 2) } else { (0, 1) };
                mark.arrowhead(route[before], route[tip]);
                route[tip] = toward(route[tip], route[before], 8.0);
            }
        }
        let items: Vec<String> = arrow
            .constraints
            .iter()
            .take(8)
            .map(|part| row_of_constraint(&instance.graph, part.constraint as usize))
            .map(|(field, row)| format!("{field}{row}"))
            .collect();
        mark.path(path('M', &route), style)
            .path(path('M', &route), Style::REACH)
            .stands_for(items.join(" "), instance.spell(arrow.constraints[0].constraint as usize));
    }

    /// Claims the room for a label, if it is free.
    fn claim(&mut self, at: Vec2, half: Vec2) -> bool {
        let is_clear = |(centre, size): &(Vec2, Vec2)| {
            (centre.0 - at.0).abs() >= size.0 + half.0 || (centre.1 - at.1).abs() >= size.1 + half.1
        };
        let is_free = at.1 >= half.1
            && at.1 + half.1 <= self.plan.area.1
            && at.0 >= half.0
            && at.0 + half.0 <= self.plan.area.0
            && self.taken.iter().all(is_clear);
        if is_free {
            self.taken.push((at, half));
        }
        is_free
    }

    fn label(&mut self, drawing: &mut Drawing, index: usize, arrow: &Arrow) {
        let picture = self.picture;
        let instance = &self.picture.history.instance;
        let route = self.route(arrow);
        let (from, to) = (route[route.len() / 2 - 1], route[route.len() / 2]);
        let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
        let noted = |wanted: &dyn Fn(u32) -> bool| {
            arrow.constraints.iter().map(|part| part.constraint).find(|&constraint| wanted(constraint))
        };
        let active = noted(&|constraint| Some(constraint) == picture.notes.active_constraint);
        let open = noted(&|constraint| picture.is_open(constraint));
        let constraint = active.or(open).unwrap_or(arrow.constraints[0].constraint) as usize;
        if picture.viewport.editing {
            let (field, row) = row_of_constraint(&instance.graph, constraint);
            let mark = drawing
                .mark("cut", index, shifted(self.origin, middle), Tone::BUTTON)
                .circle(12.0, Style::BOX | Style::THIN)
                .text((0.0, 0.0), 15.0, Style::PLAIN, "×");
            mark.press(format!("Delete {}", instance.spell(constraint)), Edit::RemoveRow(field.into(), row));
            return;
        }
        let names_hidden_lifetime = self.plan.nodes[arrow.ends.0].folded + self.plan.nodes[arrow.ends.1].folded > 0;
        if active.is_none() && (names_hidden_lifetime || self.plan.arrows.len() > MOST_LABELLED) {
            return;
        }
        let text = format!("{}{}", if open.is_some() { "✕ " } else { "" }, instance.spell(constraint));
        let half = (text_width(&text, SMALL) / 2.0 + 3.0, 9.0);
        let is_flat = (from.0 - to.0).abs() > 1.5 * (from.1 - to.1).abs();
        let beside = half.0 + 8.0;
        let offers = if is_flat {
            [(0.0, 14.0), (0.0, -14.0), (0.0, -self.plan.node_size.1 / 2.0 - 10.0)]
        } else {
            [(beside, 0.0), (-beside, 0.0), (0.0, 0.0)]
        };
        if let Some(at) = offers.into_iter().map(|offer| shifted(middle, offer)).find(|&at| self.claim(at, half)) {
            let (tone, style) = match (active, open) {
                (Some(_), _) => (Tone::NOW, Style::MONO | Style::HALO | Style::TINT | Style::BOLD),
                (_, Some(_)) => (Tone::BROKEN, Style::MONO | Style::HALO | Style::TINT | Style::BOLD),
                _ => (Tone::NEUTRAL, Style::MONO | Style::HALO | Style::MUTED),
            };
            drawing.mark("label", index, shifted(self.origin, at), tone).text((0.0, 0.0), SMALL, style, &text);
        }
    }

    fn node(&mut self, drawing: &mut Drawing, node: &GraphNode) {
        let picture = self.picture;
        let history = self.picture.history;
        let lifetime = node.lifetime;
        let name = history.instance.lifetime(lifetime);
        let (width, height) = self.plan.node_size;
        let (tone, remark) = self.verdict(lifetime);
        let title = if node.folded > 0 {
            format!("↻ of {}", compact(node.folded as u64 + 1))
        } else {
            picture.notes.title(lifetime)
        };
        let size = (width / text_width(&title, 1.1)).min(height * 0.3).max(SMALL);
        let shown = match picture.notes.label(lifetime) {
            // A label is known by its start, while bare names tend to differ at their ends.
            Some(_) => clipped(&title, ((width - 6.0) / text_width("m", size)) as usize),
            None => fitted(&title, size, width - 6.0),
        };
        let mark = drawing.mark("region", lifetime as usize, shifted(self.origin, node.at), tone);
        mark.rect((-width / 2.0, -height / 2.0), (width, height), Style::BOX).text(
            (0.0, -height * 0.22),
            size,
            Style::MONO | Style::BOLD,
            &shown,
        );

        let cycle = if node.folded > 0 {
            format!(", in a cycle with {}", count(node.folded, "more lifetime"))
        } else {
            String::new()
        };
        mark.stands_for(name.token(), format!("{}{cycle}", picture.describe_lifetime(lifetime)))
            .named(&name.to_string());
        mark.control = Some(self.control(node));
        // While editing, a handle stands in the remark's place.
        let remark = if picture.viewport.editing { String::new() } else { remark };
        let remark = fitted(&remark, SMALL * 0.85, width + 50.0);
        let half = text_width(&remark, SMALL * 0.9) / 2.0;
        let at = (node.at.0.min(self.plan.area.0 - half).max(half), node.at.1 + height / 2.0 + 11.0);
        let caption = drawing.mark("remark", lifetime as usize, shifted(self.origin, at), Tone::NEUTRAL);
        caption.text((0.0, 0.0), SMALL, Style::WARNING | Style::HALO, &remark);
        if !remark.is_empty() {
            self.taken.push((at, (half, 8.0)));
        }
    }

    /// Returns a lifetime's tone, and the remark under it about its forbidden points.
    fn verdict(&self, lifetime: u32) -> (Tone, String) {
        let picture = self.picture;
        let history = self.picture.history;
        let forbidden = history.instance.graph.forbidden.of(lifetime);
        let tone = if picture.active_lifetime() == Some(lifetime) { Tone::NOW.plain() } else { Tone::NEUTRAL };
        match forbidden.len() {
            _ if history.is_reported(lifetime, picture.step) => (Tone::BROKEN, "✕ conflict".into()),
            _ if history.is_missed(lifetime, picture.step) => (Tone::BROKEN.void(), "✕ not reported".into()),
            0 => (tone, String::new()),
            total => {
                let points = picture.short_list(forbidden, total, 10);
                let (long, short) = (format!("must end before {points}"), format!("not {points}"));
                (tone, if text_width(&long, SMALL) * 0.85 < self.plan.node_size.0 + 24.0 { long } else { short })
            }
        }
    }

    /// Returns a node's control. While editing, the node is dragged. Otherwise a press explains one of its points,
    /// which is a forbidden one if it contains any.
    fn control(&self, node: &GraphNode) -> Control {
        let history = self.picture.history;
        let lifetime = node.lifetime;
        let name = history.instance.lifetime(lifetime);
        let title = self.picture.notes.title(lifetime);
        if self.picture.viewport.editing {
            let action = Gesture::Move {
                option: POSITIONS.key.into(),
                item: name.spelling(),
                from: node.at,
                area: self.plan.area,
            };
            return Control { label: format!("Move {title}"), action };
        }
        let least = history.least();
        let point = least.hits(&history.instance.graph, lifetime).next().or_else(|| least.of(lifetime).next());
        let why = point.map_or_else(|| list![name], |point| list![name, history.instance.point(point)]);
        Control { label: format!("Explain {title}"), action: Gesture::Press(Edit::View(WHY.key.into(), list![why])) }
    }

    /// Draws a lifetime's points. Each has a chip if all that it will ever get fit; otherwise they are written as
    /// ranges, or counted.
    fn points(&self, drawing: &mut Drawing, node: &GraphNode) {
        let picture = self.picture;
        let history = self.picture.history;
        let lifetime = node.lifetime;
        let (width, height) = self.plan.node_size;
        let row = shifted(self.origin, (0.0, height * 0.23));
        // During a question no room is kept for the points to come, since that would tell how many there are.
        let horizon = if picture.viewport.conceals { picture.step } else { usize::MAX };
        let mut all: Vec<u32> =
            history.log.points.at(lifetime, horizon).iter().take(6).map(|arrival| arrival.point).collect();
        picture.order.sort(&mut all);
        let size = if height > 60.0 { 16.0 } else { SMALL };
        let chip_width = |point: u32| text_width(&history.instance.point(point).to_string(), size) + height / 7.0;
        let total: f64 = all.iter().map(|&point| chip_width(point) + 2.0).sum();
        if total > width - 2.0 {
            let held = history.log.points.at(lifetime, picture.step);
            let text = picture.short_list(
                held.iter().map(|arrival| arrival.point),
                held.len(),
                ((width - 8.0) / text_width("0", SMALL)) as usize,
            );
            let tone = if history.log.points.gained(lifetime, picture.step).is_empty() {
                Tone::HELD.inert()
            } else {
                Tone::NOW.inert()
            };
            drawing.mark("ranges", lifetime as usize, shifted(row, node.at), tone).text(
                (0.0, 0.0),
                SMALL,
                Style::MONO | Style::TINT | Style::BOLD,
                &text,
            );
            return;
        }
        let mut x = -total / 2.0;
        for point in all {
            let since = history.log.points.since(lifetime, point, usize::MAX).unwrap_or(0);
            let chip = chip_width(point);
            let home = shifted(node.at, (x + 1.0 + chip / 2.0, 0.0));
            x += chip + 2.0;
            // Until it arrives, a point is hidden in the lifetime that it will come from, so that it is seen to move
            // from there.
            let source = (history.latest_flow(since).filter(|flow| flow.step as usize == since))
                .and_then(|flow| self.plan.node(history.instance.graph.constraints[flow.constraint as usize].from));
            let at = source.filter(|_| since > picture.step).map_or(home, |source| source.at);
            let tone = match since {
                _ if since > picture.step => Tone::HIDDEN,
                _ if history.instance.graph.forbidden.has(lifetime, point) => Tone::BROKEN,
                _ if since == picture.step => Tone::NOW,
                _ => Tone::HELD,
            };
            let mark = drawing.mark(&format!("chip{lifetime}-"), point as usize, shifted(row, at), tone);
            mark.rect((-chip / 2.0, -size * 0.8), (chip, size * 1.6), Style::BOX | Style::THIN | Style::INERT);
            mark.text((0.0, 0.0), size, Style::MONO, &history.instance.point(point).to_string());
            mark.stands_for(picture.point_token(point), String::new());
        }
    }

    fn handles(&self, drawing: &mut Drawing, node: &GraphNode) {
        let name = self.picture.history.instance.lifetime(node.lifetime);
        let at = shifted(self.origin, node.at);
        let (width, height) = self.plan.node_size;
        let mut handle = |key, y: f64, sign, label, gesture| {
            let mark = drawing.mark(key, node.lifetime as usize, shifted(at, (width / 2.0 - 6.0, y)), Tone::BUTTON);
            mark.circle(12.0, Style::BOX | Style::THIN)
                .text((0.0, 0.0), 15.0, Style::PLAIN, sign)
                .control(label, gesture);
        };
        handle(
            "port",
            height / 2.0 + 2.0,
            "→",
            format!("Add a constraint from {name}"),
            Gesture::Connect { table: OUTLIVES.key.into(), item: name.spelling() },
        );
        handle(
            "delete",
            -height / 2.0 - 2.0,
            "×",
            format!("Delete {name}"),
            Gesture::Press(Edit::RemoveItem(name.spelling())),
        );
    }
}
