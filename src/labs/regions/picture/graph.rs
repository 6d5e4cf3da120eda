//! Regions as boxes, and links as arrows along which points flow.

use super::plan::{Node, Plan, Wire};
use super::{Moment, WHY};
use crate::engine::drawing::{Drawing, Gesture, Point, fitted, path, text_width, toward};
use crate::engine::edit::Edit;
use crate::engine::words::{clipped, compact, count};
use crate::engine::{Value, list};
use crate::labs::regions::algorithm::{Event, Strategy, hits};

/// Beyond this many, a region's points are counted rather than put into ranges.
const MOST_RANGED: usize = 400;

/// With more wires than this, labels would be clutter, and only the active one has its own.
const MOST_LABELLED: usize = 8;

struct Graph<'a> {
    moment: &'a Moment<'a>,
    plan: &'a Plan,
    origin: Point,
    /// Centres and half sizes of what labels must keep clear of.
    taken: Vec<(Point, Point)>,
}

pub fn draw(drawing: &mut Drawing, moment: &Moment, plan: &Plan, origin: Point) {
    let half = (plan.node_size.0 / 2.0, plan.node_size.1 / 2.0);
    let mut graph = Graph { moment, plan, origin, taken: plan.nodes.iter().map(|node| (node.at, half)).collect() };
    graph.cycles(drawing);
    plan.wires.iter().enumerate().for_each(|(index, wire)| graph.wire(drawing, index, wire));
    plan.nodes.iter().for_each(|node| graph.node(drawing, node));
    plan.nodes.iter().for_each(|node| graph.points(drawing, node));
    plan.wires.iter().enumerate().for_each(|(index, wire)| graph.label(drawing, index, wire));
    if moment.viewport.editing {
        plan.nodes.iter().for_each(|node| graph.handles(drawing, node));
    }
}

fn shifted(point: Point, by: Point) -> Point {
    (point.0 + by.0, point.1 + by.1)
}

impl Graph<'_> {
    /// Where the line from a node's centre to a point leaves the node.
    fn rim(&self, centre: Point, target: Point) -> Point {
        let (dx, dy) = (target.0 - centre.0, target.1 - centre.1);
        let share = ((self.plan.node_size.0 / 2.0 + 1.0) / dx.abs().max(0.01))
            .min((self.plan.node_size.1 / 2.0 + 1.0) / dy.abs().max(0.01));
        (centre.0 + dx * share, centre.1 + dy * share)
    }

    /// The corners of a wire. It runs straight past each layer that it only crosses.
    fn route(&self, wire: &Wire) -> Vec<Point> {
        let (from, to) = (self.plan.nodes[wire.ends.0].at, self.plan.nodes[wire.ends.1].at);
        let (width, height) = self.plan.node_size;
        if wire.ends.0 == wire.ends.1 {
            return [(-26.0, 0.0), (-26.0, -16.0), (-8.0, -16.0), (-8.0, 0.0)]
                .map(|corner| shifted(from, shifted(corner, (0.0, -height / 2.0))))
                .into();
        }
        let reach = if self.plan.flows_down {
            (0.0, (height / 2.0).copysign(to.1 - from.1))
        } else {
            ((width / 2.0).copysign(to.0 - from.0), 0.0)
        };
        let mut route: Vec<Point> =
            wire.bends.iter().flat_map(|&bend| [shifted(bend, (-reach.0, -reach.1)), shifted(bend, reach)]).collect();
        let (first, last) = (route.first().copied().unwrap_or(to), route.last().copied().unwrap_or(from));
        route.insert(0, self.rim(from, first));
        route.push(self.rim(to, last));
        route
    }

    /// Under the components strategy, a band joins the regions of each cycle once it is collapsed.
    fn cycles(&self, drawing: &mut Drawing) {
        let (run, plan) = (self.moment.run, self.plan);
        if run.strategy != Strategy::Components {
            return;
        }
        let component = |node: usize| run.components.of_region[plan.nodes[node].region as usize];
        let tone = |component: u32| match self.moment.event {
            Some(Event::Collapse { component: now } | Event::Share { component: now }) if now == component => "now",
            Some(Event::Collapse { component: now }) if now < component => "hidden",
            _ if self.moment.step < 2 => "hidden",
            _ => "held",
        };
        for (index, wire) in plan
            .wires
            .iter()
            .enumerate()
            .filter(|(_, wire)| wire.ends.0 != wire.ends.1 && component(wire.ends.0) == component(wire.ends.1))
        {
            drawing
                .mark("band", index, self.origin, tone(component(wire.ends.0)))
                .path(path('M', &self.route(wire)), "band");
        }
        for (index, node) in
            plan.nodes.iter().enumerate().filter(|(index, _)| run.components.is_cycle(component(*index)))
        {
            let (width, height) = shifted(plan.node_size, (14.0, 14.0));
            drawing.mark("group", index, shifted(self.origin, node.at), tone(component(index))).rect(
                (-width / 2.0, -height / 2.0),
                (width, height),
                "wash",
            );
        }
    }

    fn wire(&self, drawing: &mut Drawing, index: usize, wire: &Wire) {
        let (moment, input) = (self.moment, &self.moment.run.input);
        let active = wire.links.iter().find(|link| Some(link.0) == moment.notes.active_link);
        let (tone, class) = match active {
            Some(_) => ("now", "wire thick"),
            None if wire.links.iter().any(|link| moment.is_open(link.0)) => ("broken", "wire thick dashed"),
            None if wire.links.iter().any(|link| moment.shown_chain().contains(&link.0)) => ("held", "wire thick"),
            None => ("", "wire"),
        };
        let mut route = self.route(wire);
        let mark = drawing.mark("wire", index, self.origin, tone);
        for forwards in [true, false] {
            if active.map_or_else(|| wire.links.iter().any(|link| link.1 == forwards), |link| link.1 == forwards) {
                let (tip, before) = if forwards { (route.len() - 1, route.len() - 2) } else { (0, 1) };
                mark.arrowhead(route[before], route[tip]);
                route[tip] = toward(route[tip], route[before], 8.0);
            }
        }
        let items: Vec<String> = wire
            .links
            .iter()
            .take(8)
            .map(|link| input.graph.row_of(link.0 as usize))
            .map(|(field, row)| format!("{field}{row}"))
            .collect();
        mark.path(path('M', &route), class)
            .path(path('M', &route), "reach")
            .stands_for(items.join(" "), input.spell(wire.links[0].0 as usize));
    }

    /// Claims the room for a label, if it is free.
    fn claim(&mut self, at: Point, half: Point) -> bool {
        let is_clear = |(centre, size): &(Point, Point)| {
            (centre.0 - at.0).abs() >= size.0 + half.0 || (centre.1 - at.1).abs() >= size.1 + half.1
        };
        let is_free = at.1 >= half.1
            && at.1 + half.1 <= self.plan.area.1
            && at.0 >= half.0
            && at.0 + half.0 <= self.plan.area.0
            && self.taken.iter().all(is_clear);
        self.taken.extend(is_free.then_some((at, half)));
        is_free
    }

    fn label(&mut self, drawing: &mut Drawing, index: usize, wire: &Wire) {
        let (moment, input, route) = (self.moment, &self.moment.run.input, self.route(wire));
        let (from, to) = (route[route.len() / 2 - 1], route[route.len() / 2]);
        let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
        let noted = |wanted: &dyn Fn(u32) -> bool| wire.links.iter().map(|link| link.0).find(|&link| wanted(link));
        let (active, open) =
            (noted(&|link| Some(link) == moment.notes.active_link), noted(&|link| moment.is_open(link)));
        let link = active.or(open).unwrap_or(wire.links[0].0) as usize;
        if moment.viewport.editing {
            let (field, row) = input.graph.row_of(link);
            let mark = drawing
                .mark("cut", index, shifted(self.origin, middle), "button")
                .circle(12.0, "box thin")
                .text((0.0, 0.0), 15.0, "", "×");
            mark.press(format!("Delete {}", input.spell(link)), Edit::Tool("remove-row", list![field, row]));
            return;
        }
        let names_hidden_region = self.plan.nodes[wire.ends.0].folded + self.plan.nodes[wire.ends.1].folded > 0;
        if active.is_none() && (names_hidden_region || self.plan.wires.len() > MOST_LABELLED) {
            return;
        }
        let text = format!("{}{}", if open.is_some() { "✕ " } else { "" }, input.spell(link));
        let half = (text_width(&text, 13.0) / 2.0 + 1.0, 8.0);
        let is_flat = (from.0 - to.0).abs() > 1.5 * (from.1 - to.1).abs();
        let beside = half.0 + 8.0;
        let offers = if is_flat {
            [(0.0, 14.0), (0.0, -14.0), (0.0, -self.plan.node_size.1 / 2.0 - 10.0)]
        } else {
            [(beside, 0.0), (-beside, 0.0), (0.0, 0.0)]
        };
        if let Some(at) = offers.into_iter().map(|offer| shifted(middle, offer)).find(|&at| self.claim(at, half)) {
            let (tone, class) = match (active, open) {
                (Some(_), _) => ("now", "mono halo tint bold"),
                (_, Some(_)) => ("broken", "mono halo tint bold"),
                _ => ("", "mono halo muted"),
            };
            drawing.mark("label", index, shifted(self.origin, at), tone).text((0.0, 0.0), 13.0, class, &text);
        }
    }

    fn node(&mut self, drawing: &mut Drawing, node: &Node) {
        let (moment, run, region) = (self.moment, self.moment.run, node.region);
        let (name, (width, height)) = (run.input.region(region), self.plan.node_size);
        let forbidden = run.input.graph.forbidden.of(region);
        let (tone, remark) = match forbidden.len() {
            _ if run.is_reported(region, moment.step) => ("broken", "✕ violation".into()),
            _ if run.is_missed(region, moment.step) => ("broken void", "✕ missed".into()),
            0 => ("ink plain", String::new()),
            total => {
                let points = moment.short_list(forbidden, total, 10);
                let long = Some(format!("must not hold {points}")).filter(|long| text_width(long, 12.0) < width + 8.0);
                (
                    "ink plain",
                    long.unwrap_or_else(|| {
                        if points.ends_with("pts") { format!("⊘ {points}") } else { format!("not {points}") }
                    }),
                )
            }
        };
        let tone = if moment.busy_region() == Some(region) && !tone.starts_with("broken") { "now plain" } else { tone };
        let title = if node.folded > 0 {
            format!("↻ of {}", compact(node.folded as u64 + 1))
        } else {
            moment.notes.title(region)
        };
        let size = (width / text_width(&title, 1.1)).min(height * 0.3).max(12.0);
        let shown = match moment.notes.label(region) {
            // A label is known by its start, while bare names tend to differ at their ends.
            Some(_) => clipped(&title, ((width - 6.0) / text_width("m", size)) as usize),
            None => fitted(&title, size, width - 6.0),
        };
        let mark = drawing.mark("region", region as usize, shifted(self.origin, node.at), tone);
        mark.rect((-width / 2.0, -height / 2.0), (width, height), "box").text(
            (0.0, -height * 0.22),
            size,
            "mono bold",
            &shown,
        );
        mark.text((0.0, height / 2.0 + 11.0), 13.0, "warning halo", &fitted(&remark, 12.0, width + 28.0));
        let cycle = if node.folded > 0 {
            format!(", in a cycle with {}", count(node.folded, "more region"))
        } else {
            String::new()
        };
        mark.stands_for(name.token(), format!("{}{cycle}", moment.describe_region(region)));
        if moment.viewport.editing {
            mark.control(
                format!("Move {name}"),
                Gesture::Move { tool: "move", subject: name.into(), from: node.at, area: self.plan.area },
            );
        } else {
            let point = hits(&run.input.graph, &run.least, region).next().or_else(|| run.least.of(region).next());
            let why = point.map_or_else(|| list![name], |point| list![name, run.input.point(point)]);
            mark.press(format!("Explain {name}"), Edit::View(WHY.key, list![why]));
        }
        self.taken.extend(
            (!remark.is_empty())
                .then(|| (shifted(node.at, (0.0, height / 2.0 + 11.0)), (text_width(&remark, 12.0) / 2.0, 8.0))),
        );
    }

    /// Chips if all the points that the region will get fit; otherwise ranges, or a count.
    fn points(&self, drawing: &mut Drawing, node: &Node) {
        let (moment, run, region) = (self.moment, self.moment.run, node.region);
        let (width, height) = self.plan.node_size;
        let row = shifted(self.origin, (0.0, height * 0.23));
        // Room that is kept for the points to come would tell how many they are.
        let horizon = if moment.viewport.conceals { moment.step } else { usize::MAX };
        let mut all: Vec<u32> = run.points.at(region, horizon).iter().take(6).map(|arrival| arrival.point).collect();
        moment.order.sort(&mut all);
        let size = if height > 60.0 { 16.0 } else { 13.0 };
        let chip_width = |point: u32| text_width(&run.input.point(point).to_string(), size) + height / 7.0;
        let total: f64 = all.iter().map(|&point| chip_width(point) + 2.0).sum();
        if total > width - 2.0 {
            let held = run.points.at(region, moment.step);
            let text = moment.short_list(
                held.iter().map(|arrival| arrival.point),
                held.len(),
                ((width - 8.0) / text_width("0", 13.0)) as usize,
            );
            let tone = if run.points.gained(region, moment.step).is_empty() { "held inert" } else { "now inert" };
            drawing.mark("ranges", region as usize, shifted(row, node.at), tone).text(
                (0.0, 0.0),
                13.0,
                "mono tint bold",
                &text,
            );
            return;
        }
        let mut x = -total / 2.0;
        for point in all {
            let (since, chip) = (run.points.since(region, point, usize::MAX).unwrap_or(0), chip_width(point));
            let home = shifted(node.at, (x + 1.0 + chip / 2.0, 0.0));
            x += chip + 2.0;
            // Until it arrives, a point waits unseen in the region that it will come from.
            let source = match run.trace.event(since) {
                Some(Event::Link { link, .. }) => self.plan.node(run.input.graph.links[link as usize].from),
                _ => None,
            };
            let at = source.filter(|_| since > moment.step).map_or(home, |source| source.at);
            let tone = match since {
                _ if since > moment.step => "hidden",
                _ if run.input.graph.forbidden.has(region, point) => "broken",
                _ if since == moment.step => "now",
                _ => "held",
            };
            let mark = drawing.mark(&format!("chip{region}-"), point as usize, shifted(row, at), tone);
            mark.rect((-chip / 2.0, -size * 0.8), (chip, size * 1.6), "box thin inert");
            mark.text((0.0, 0.0), size, "mono", &run.input.point(point).to_string());
            mark.stands_for(moment.point_token(point), String::new());
        }
    }

    fn handles(&self, drawing: &mut Drawing, node: &Node) {
        let name = self.moment.run.input.region(node.region);
        let (at, (width, height), subject) = (shifted(self.origin, node.at), self.plan.node_size, Value::from(name));
        let mut handle = |key, y: f64, sign, label, gesture| {
            let mark = drawing.mark(key, node.region as usize, shifted(at, (width / 2.0 - 6.0, y)), "button");
            mark.circle(12.0, "box thin").text((0.0, 0.0), 15.0, "", sign).control(label, gesture);
        };
        handle(
            "port",
            height / 2.0 + 2.0,
            "→",
            format!("Link from {name}"),
            Gesture::Connect { tool: "connect", subject: subject.clone() },
        );
        handle(
            "delete",
            -height / 2.0 - 2.0,
            "×",
            format!("Delete {name}"),
            Gesture::Press(Edit::Tool("remove-item", subject)),
        );
    }
}

impl Moment<'_> {
    /// Some points in at most `room` characters.
    fn short_list(&self, points: impl Iterator<Item = u32>, total: usize, room: usize) -> String {
        let ranges =
            (total <= MOST_RANGED).then(|| self.order.ranges(&self.run.input.points, points.collect(), room)).flatten();
        ranges.unwrap_or_else(|| format!("{} {}", compact(total as u64), if total == 1 { "pt" } else { "pts" }))
    }
}
