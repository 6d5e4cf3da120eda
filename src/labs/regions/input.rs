use crate::engine::edit::{Button, Edit};
use crate::engine::form::{Cell, Column, Field, Kind, Rows, Shape, check_fields, column};
use crate::engine::name::{Numbering, sorted_range};
use crate::engine::words::{grouped, listed};
use crate::engine::{Error, ErrorCode, Name, Place, Result, Value, limits};

const PAIR: &[Column] = &[column("left", Kind::Text), column("right", Kind::Text)];

pub static REGIONS: Field = Field::new(
    "regions",
    "Regions",
    "A region is a lifetime: a set of points in the program. List points with spaces between them.",
    Shape::List(Rows::new("region", &[column("region", Kind::Text)])),
);
pub static EDGES: Field = Field::new(
    "edges",
    "Constraints",
    "'a: 'b says that 'a outlives 'b: it contains every point of 'b. A pass takes them in this order.",
    Shape::Rows(Rows { sign: Some(':'), ..Rows::new("constraint", PAIR) }),
)
.optional();
pub static EQUALITIES: Field = Field::new(
    "equalities",
    "Equalities",
    "Two regions that contain each other. Each makes two links, after the constraints.",
    Shape::Rows(Rows { sign: Some('='), ..Rows::new("equality", PAIR) }),
)
.optional();
pub static DEMANDS: Field =
    Field::new("demands", "demand", "Points at which the region is in use, so it has to hold them.", Shape::Groups)
        .optional();
pub static UNIVERSAL: Field = Field::new(
    "universal",
    "univ.",
    "Points that it holds because it comes from the caller, like 'static.",
    Shape::Groups,
)
.optional();
pub static FORBIDDEN: Field = Field::new(
    "forbidden",
    "forbid",
    "Points that it must not hold, such as where the borrowed value is dropped.",
    Shape::Groups,
)
.optional();

pub static FIELDS: [&Field; 6] = [&REGIONS, &EDGES, &EQUALITIES, &DEMANDS, &UNIVERSAL, &FORBIDDEN];

/// Points flow `from` one region `into` the one that contains it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub into: u32,
    pub from: u32,
}

/// Pairs of a region and a point, sorted and distinct.
#[derive(Clone, Debug, Default)]
pub struct Cells(pub Vec<(u32, u32)>);

impl Cells {
    pub fn new(mut cells: Vec<(u32, u32)>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }

    pub fn has(&self, region: u32, point: u32) -> bool {
        self.0.binary_search(&(region, point)).is_ok()
    }

    /// Each region in turn, with its cells.
    pub fn by_region(&self, regions: usize) -> impl Iterator<Item = (u32, &[(u32, u32)])> {
        let mut rest = &self.0[..];
        (0..regions as u32).map(move |region| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|cell| cell.0 == region).count());
            (region, own)
        })
    }

    pub fn of(&self, region: u32) -> impl ExactSizeIterator<Item = u32> {
        let before = |region| self.0.partition_point(|cell| cell.0 < region);
        self.0[before(region)..before(region + 1)].iter().map(|cell| cell.1)
    }
}

/// The problem in numbers. Points are numbered in their sorted order.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub regions: usize,
    pub points: usize,
    /// The edges, then both links of each equality.
    pub links: Vec<Link>,
    pub edges: usize,
    pub demands: Cells,
    pub universal: Cells,
    pub forbidden: Cells,
}

impl Graph {
    pub fn seeds(&self) -> impl Iterator<Item = (u32, u32)> {
        self.demands.0.iter().chain(&self.universal.0).copied()
    }

    pub fn is_seed(&self, region: u32, point: u32) -> bool {
        self.demands.has(region, point) || self.universal.has(region, point)
    }

    /// The field and the row that a link comes from.
    pub fn row_of(&self, link: usize) -> (&'static str, usize) {
        if link < self.edges { (EDGES.key, link) } else { (EQUALITIES.key, (link - self.edges) / 2) }
    }
}

pub struct Input {
    pub graph: Graph,
    pub regions: Numbering,
    pub points: Vec<Name>,
    pub warnings: Vec<String>,
}

impl Input {
    pub fn read(input: &Value) -> Result<Self> {
        check_fields(&FIELDS, input)?;
        let mut warnings = Vec::new();
        let regions = read_regions(input, &mut warnings)?;

        let (edges, equalities) = (input.get(EDGES.key).items().len(), input.get(EQUALITIES.key).items().len());
        limits::at_most(edges + 2 * equalities, limits::LINKS, "links")?;
        let mut links = Vec::new();
        for (field, both_ways) in [(&EDGES, false), (&EQUALITIES, true)] {
            for row in field.rows(input, limits::LINKS)? {
                let (into, from) = (declared(row.at(0), &regions)?, declared(row.at(1), &regions)?);
                links.push(Link { into, from });
                links.extend(both_ways.then_some(Link { into: from, from: into }));
            }
        }

        let mut points = Numbering::default();
        let mut read = |field| read_cells(field, input, &regions, &mut points, &mut warnings);
        let cells = [read(&DEMANDS)?, read(&UNIVERSAL)?, read(&FORBIDDEN)?];
        let (rows, columns) = (regions.names.len() as u64, points.names.len() as u64);
        if rows * columns > limits::CELLS {
            let (rows, columns) = (grouped(rows), grouped(columns));
            return Err(Error::too_large(format!("{rows} regions times {columns} points are past the limit of 2^30")));
        }

        let order = sorted_range(points.names.len(), &|a, b| points.names[a].cmp(&points.names[b]));
        let mut rank = vec![0; order.len()];
        (0..).zip(&order).for_each(|(position, &point)| rank[point as usize] = position);
        let [demands, universal, forbidden] = cells
            .map(|cells| Cells::new(cells.into_iter().map(|(region, point)| (region, rank[point as usize])).collect()));
        let graph =
            Graph { regions: regions.names.len(), points: order.len(), links, edges, demands, universal, forbidden };
        let points = order.iter().map(|&point| points.names[point as usize].clone()).collect();
        Ok(Self { graph, regions, points, warnings })
    }

    pub fn region(&self, region: u32) -> &Name {
        &self.regions.names[region as usize]
    }

    pub fn point(&self, point: u32) -> &Name {
        &self.points[point as usize]
    }

    /// The constraint that a link comes from, as it is written.
    pub fn spell(&self, index: usize) -> String {
        let Graph { links, edges, .. } = &self.graph;
        let (link, sign) =
            if index < *edges { (links[index], ":") } else { (links[index - (index - edges) % 2], " =") };
        format!("{}{sign} {}", self.region(link.into), self.region(link.from))
    }
}

fn region_name(cell: Cell) -> Result<Name> {
    match cell.name()? {
        Name::Number(number) => Err(cell.invalid(format!("a region’s name is text: write \"{number}\" in quotes"))),
        name => Ok(name),
    }
}

fn read_regions(input: &Value, warnings: &mut Vec<String>) -> Result<Numbering> {
    let (mut regions, mut repeated) = (Numbering::default(), Numbering::default());
    for row in REGIONS.rows(input, limits::LINKS)? {
        let name = region_name(row)?;
        if !regions.add(name.clone()).1 {
            repeated.add(name);
        }
    }
    limits::at_most(regions.names.len(), limits::REGIONS, "regions")?;
    if !repeated.names.is_empty() {
        warnings.push(format!(
            "regions: a repeated region counts once ({})",
            listed(repeated.names.iter().map(Name::to_string), 5)
        ));
    }
    Ok(regions)
}

fn declared(cell: Cell, regions: &Numbering) -> Result<u32> {
    let name = region_name(cell)?;
    regions.find(&name).ok_or_else(|| {
        let remedy = Button::new(format!("Declare {name}"), Edit::Tool("add-region", cell.value.clone()));
        cell.blame(Error::new(ErrorCode::Unknown, format!("the region {name} is not declared"))).with_remedy(remedy)
    })
}

fn read_cells(
    field: &Field,
    input: &Value,
    regions: &Numbering,
    points: &mut Numbering,
    warnings: &mut Vec<String>,
) -> Result<Vec<(u32, u32)>> {
    let groups = input.get(field.key);
    if !matches!(groups, Value::Map(_) | Value::Null) {
        return Err(
            field.blame(Error::invalid(format!("must map regions to lists of points, not be {}", groups.describe())))
        );
    }
    let (mut cells, mut ignored) = (Vec::new(), Vec::new());
    for (key, group) in groups.entries() {
        let name = Name::Text(key.clone());
        let region = regions.find(&name);
        let place = Place::cell(field.key, region.unwrap_or(0) as usize, 0);
        let blame = |error: Error| error.within(&format!("{} of {name}", field.key)).at(place);
        if !matches!(group, Value::List(_)) {
            return Err(blame(Error::invalid(format!("must be a list of points, not {}", group.describe()))));
        }
        for point in group.items() {
            let point = Name::read(point).map_err(blame)?;
            cells.extend(region.map(|region| (region, points.add(point).0)));
        }
        if region.is_none() {
            ignored.push(name);
        }
    }
    if !ignored.is_empty() {
        let names = listed(ignored.iter().map(Name::to_string), 5);
        warnings.push(format!("{}: the points of an undeclared region are ignored ({names})", field.key));
    }
    Ok(cells)
}
