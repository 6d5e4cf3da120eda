use super::algorithm::{Event, Solver, Strategy, hits};
use super::audit::{Audit, CHECKS};
use super::input::{Graph, Input};
use super::points::Points;
use super::structure::{Components, Groups};
use super::{asides, narration, picture};
use crate::engine::check::{Check, JUDGED_AT_THE_END};
use crate::engine::drawing::{Drawing, Viewport};
use crate::engine::lab::{Aside, Narration, ResultRow, Run};
use crate::engine::memo::Memo;
use crate::engine::name::sort_indices;
use crate::engine::quiz::Quiz;
use crate::engine::rules::Program;
use crate::engine::trace::{Outline, Recorder, Trace};
use crate::engine::words::{count, grouped, listed, listed_of};
use crate::engine::{Name, Scene, Value, limits, map};
use std::cell::OnceCell;
use std::rc::Rc;

/// With more regions, links and held points than this, looking at all of them would slow each step down.
const JUDGED_AT_EVERY_STEP: usize = 5_000;
const REGIONS_IN_THE_RESULT: usize = 30;

pub struct Solved {
    pub input: Input,
    pub program: Program,
    pub strategy: Strategy,
    pub trace: Trace<Event>,
    pub points: Points,
    pub violations: Vec<u32>,
    pub queued: Vec<(u32, u32)>,
    pub incoming: Groups,
    pub outgoing: Groups,
    pub components: Components,
    /// The step from which no more points flow. None if the run halts before it.
    pub settled: Option<usize>,
    /// The true solution, to judge this one by.
    pub least: Points,
    pub asides: asides::Memos,
    /// For one point: the step at which each region gets it.
    arrivals: Memo<u32, Vec<Option<usize>>>,
    natural_order: OnceCell<picture::NaturalOrder>,
    final_checks: OnceCell<Vec<Check>>,
}

/// The true solution, by the cheapest strategy.
pub fn least_solution(graph: &Graph, correct: &Program) -> Points {
    let mut solver = Solver::new(graph, correct, Recorder::counting());
    // Past the limit of held points it is only a part of the solution, and the run that it judges is cut short too.
    _ = solver.grow(Strategy::Components);
    solver.points
}

pub fn sorted_regions(input: &Input, regions: &[u32]) -> Vec<u32> {
    let mut sorted = regions.to_vec();
    sort_indices(&mut sorted, &|a, b| input.regions.names[a].cmp(&input.regions.names[b]));
    sorted
}

pub fn output(input: &Input, solver: &Solver) -> Value {
    let names: Vec<Value> = input.points.iter().map(Value::from).collect();
    let points = (0..).zip(&input.regions.names).map(|(region, name)| {
        let held: Value = solver.points.of(region).map(|point| &names[point as usize]).collect();
        (Value::from(name).text().unwrap_or_default().into(), held)
    });
    let violations: Value =
        sorted_regions(input, &solver.violations).into_iter().map(|region| input.region(region)).collect();
    map! { "points": Value::map(points.collect()), "violations": violations }
}

impl Solved {
    pub fn new(input: Input, program: Program, strategy: Strategy) -> Self {
        let graph = &input.graph;
        let mut solver = Solver::new(graph, &program, Recorder::new());
        let outcome = solver.solve(strategy);
        let Solver { points, trace, violations, queued, .. } = solver;
        let mut trace = trace.finish(outcome);
        if let Some(halt) = trace.outline.halt.as_mut().filter(|_| trace.outline.last + 1 == limits::STEPS) {
            halt.cause += ". The components strategy needs far fewer";
        }
        let settled =
            trace.outline.phases.last().filter(|phase| phase.name == "report").map(|phase| phase.start as usize - 1);
        let (incoming, outgoing) =
            (Groups::incoming(graph.regions, &graph.links), Groups::outgoing(graph.regions, &graph.links));
        let components = Components::new(graph.regions, &graph.links, &incoming);
        let least = least_solution(graph, &program.corrected());
        let (asides, arrivals, natural_order, final_checks) = Default::default();
        Self {
            input,
            program,
            strategy,
            trace,
            points,
            violations,
            queued,
            incoming,
            outgoing,
            components,
            settled,
            least,
            asides,
            arrivals,
            natural_order,
            final_checks,
        }
    }

    pub fn is_settled(&self, step: usize) -> bool {
        self.settled.is_some_and(|settled| settled <= step)
    }

    /// How many regions have their verdict.
    pub fn judged(&self, step: usize) -> usize {
        let last_event = self.trace.outline.last - usize::from(self.trace.outline.halt.is_some());
        self.settled.map_or(0, |settled| step.min(last_event).saturating_sub(settled).min(self.input.graph.regions))
    }

    pub fn is_reported(&self, region: u32, step: usize) -> bool {
        (region as usize) < self.judged(step) && self.violations.binary_search(&region).is_ok()
    }

    /// Whether the true solution has a violation here that this run has passed over.
    pub fn is_missed(&self, region: u32, step: usize) -> bool {
        (region as usize) < self.judged(step)
            && !self.is_reported(region, step)
            && hits(&self.input.graph, &self.least, region).next().is_some()
    }

    /// The regions in the queue, first one first.
    pub fn queue(&self, step: usize) -> &[(u32, u32)] {
        let taken = (1..=step).rev().find_map(|step| match self.trace.event(step) {
            Some(Event::Take { place }) => Some(place as usize + 1),
            Some(Event::Link { .. }) | None => None,
            Some(Event::Seed) => Some(0),
            Some(_) => Some(self.queued.len()),
        });
        let joined = self.queued.partition_point(|(_, joined)| *joined as usize <= step);
        &self.queued[taken.unwrap_or(0).min(joined)..joined]
    }

    pub fn point_names(&self, points: impl Iterator<Item = u32>, total: usize, most: usize) -> String {
        listed_of(points.take(most).map(|point| self.input.point(point).to_string()).collect(), total)
    }

    pub fn arrivals_of(&self, point: u32) -> Rc<Vec<Option<usize>>> {
        let regions = 0..self.input.graph.regions as u32;
        self.arrivals.get(&point, || regions.map(|region| self.points.since(region, point, usize::MAX)).collect())
    }

    pub fn order(&self) -> &picture::NaturalOrder {
        self.natural_order.get_or_init(|| picture::NaturalOrder::new(&self.input.points))
    }

    /// A region's final points: a few as they are, more as ranges, and very many as a count.
    pub fn points_in_brief(&self, region: u32) -> String {
        let held = self.points.count(region);
        let text = match held {
            ..=6 if !matches!(self.input.points.first(), Some(Name::Text(_))) => {
                Some(self.point_names(self.points.of(region), held, held))
            }
            0 => Some("none".into()),
            1..=400 => self.order().ranges(&self.input.points, self.points.of(region).collect(), 80),
            _ => None,
        };
        text.unwrap_or_else(|| count(held, "point"))
    }

    fn judge(&self, points: &Points, step: usize) -> Vec<Check> {
        let (input, judged) = (&self.input, self.judged(step));
        let audit = Audit::new(&input.graph, points, &self.least, &self.violations, judged);
        let name = |items: &[(u32, u32)], tell: &dyn Fn(u32, String) -> String| {
            (!items.is_empty()).then(|| {
                listed(items.iter().map(|&(item, point)| tell(item, input.point(point).to_string())), 1)
                    .replacen(" and ", ", and ", 1)
            })
        };
        let open = name(&audit.open_links, &|link, point| {
            let link = input.graph.links[link as usize];
            format!("{} lacks point {point} of {}", input.region(link.into), input.region(link.from))
        });
        let links = input.graph.links.len();
        let so_far = open.as_ref().map(|_| {
            format!("{} of {} so far", grouped((links - audit.open_links.len()) as u64), grouped(links as u64))
        });
        let dropped = name(&audit.dropped, &|region, point| format!("{} lacks {point}", input.region(region)));
        let unfounded = name(&audit.unfounded, &|region, point| format!("{} holds {point}", input.region(region)));
        let misjudged = audit.misjudged.iter().map(|&region| {
            format!(
                "{} is {}",
                input.region(region),
                if self.is_reported(region, step) { "wrongly reported" } else { "not reported" }
            )
        });
        let misjudged = (!audit.misjudged.is_empty()).then(|| listed(misjudged, 2));
        vec![
            Check::judge(CHECKS[0], open.filter(|_| self.is_settled(step)), so_far),
            Check::judge(CHECKS[1], dropped.clone().filter(|_| step > 0), dropped.map(|_| "not given yet".into())),
            Check::judge(CHECKS[2], unfounded, None),
            Check::judge(CHECKS[3], misjudged, (judged < input.graph.regions).then(|| "not reported yet".into())),
        ]
    }
}

impl Run for Solved {
    fn outline(&self) -> &Outline {
        &self.trace.outline
    }

    fn program(&self) -> &Program {
        &self.program
    }

    fn warnings(&self) -> &[String] {
        &self.input.warnings
    }

    fn code(&self) -> &'static [&'static str] {
        narration::code(self.strategy)
    }

    fn narrate(&self, step: usize) -> Narration {
        narration::narrate(self, step)
    }

    fn remark(&self, step: usize, view: &Value) -> Option<String> {
        picture::borrow_error(self, step, view)
    }

    fn checks(&self, step: usize) -> Vec<Check> {
        let graph = &self.input.graph;
        if step >= self.trace.outline.last {
            self.final_checks.get_or_init(|| self.judge(&self.points, step)).clone()
        } else if graph.regions + graph.links.len() + self.points.total() <= JUDGED_AT_EVERY_STEP {
            self.judge(&self.points.rewound(graph, step), step)
        } else {
            CHECKS.map(|name| Check::judge(name, None, Some(JUDGED_AT_THE_END.into()))).into()
        }
    }

    fn result(&self) -> Vec<ResultRow> {
        let regions = self.input.graph.regions as u32;
        let violations = sorted_regions(&self.input, &self.violations);
        let names = listed(violations.iter().map(|&region| self.input.region(region).to_string()), 8);
        let mut rows = vec![ResultRow::new("violations", names).of(&violations)];
        let shown = regions.min(REGIONS_IN_THE_RESULT as u32);
        // Any run holds a part of the true solution, and two runs differ only in how far they got, so counts tell them apart.
        rows.extend((0..shown).map(|region| {
            let held = self.points.count(region);
            ResultRow::new(&self.input.region(region).to_string(), self.points_in_brief(region)).of(&held)
        }));
        if shown < regions {
            let held: usize = (shown..regions).map(|region| self.points.count(region)).sum();
            rows.push(ResultRow::new(&format!("{} more", grouped((regions - shown).into())), count(held, "point")));
        }
        rows
    }

    fn draw(&self, step: usize, view: &Value, viewport: Viewport) -> Drawing {
        picture::draw(self, step, view, viewport)
    }

    fn asides(&self, step: usize, scene: &Scene) -> Vec<Aside> {
        let mut all = asides::code(self, step, &scene.view);
        all.extend(asides::recorded(self, step, scene));
        all.push(asides::work(self));
        all
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        super::quiz::quiz(self, step)
    }

    fn is_idle(&self, step: usize) -> bool {
        matches!(self.trace.event(step), Some(Event::Link { grew: false, .. } | Event::Judge { yes: false, .. }))
    }

    fn parts_from(&self, other: &dyn Run) -> Option<usize> {
        self.trace.parts_from(&other.downcast::<Self>()?.trace)
    }
}
