//! What the examiner in `web/python/runner/heaps/` has found in the user's code. The code can forge this, so any value
//! has to be harmless.

use super::job::Job;
use crate::convention::Convention;
use crate::order::Order;
use faultline_base::{Value, map};
use faultline_core::python::interpreter::{Program, printable};

/// Of a list of names, only so many are read.
const MOST_NAMES: usize = 100;

fn name_in(value: &Value) -> String {
    printable(value.text().unwrap_or_default(), 100)
}

fn names_in(value: &Value) -> Vec<String> {
    value.items().iter().take(MOST_NAMES).map(name_in).collect()
}

fn is_true(value: &Value) -> bool {
    *value == Value::Bool(true)
}

#[derive(Clone, Copy)]
pub struct Findings<'a>(&'a Value);

/// How to drive one heap of the user's. `plan.py` explains the fields of its adapter.
#[derive(Clone, Copy)]
pub struct Plan<'a>(&'a Value);

impl<'a> Findings<'a> {
    pub fn of(program: &'a Program) -> Self {
        Self(&program.findings)
    }

    /// Lists all plans. Each heap's own is followed by those that give one of its jobs to another function.
    pub fn plans(self) -> impl Iterator<Item = Plan<'a>> + Clone {
        self.0.get("plans").items().iter().take(MOST_NAMES).map(Plan)
    }

    /// Lists the heaps, the likeliest first.
    pub fn heaps(self) -> impl Iterator<Item = Plan<'a>> + Clone {
        self.plans().filter(|plan| plan.choice().is_none())
    }

    /// Chooses the heap that runs an input of this order: the first that has the order, unless the user has chosen one.
    /// If the code has no heap, this is a plan without any function.
    pub fn plan_for(self, order: Order) -> Plan<'a> {
        let Some(first) = self.heaps().next() else { return Plan(&Value::Null) };
        let is_settled = self.has_chosen_a_heap() || first.is_standard();
        let mut candidates = self.heaps().filter(|plan| !is_settled || plan.name() == first.name());
        candidates.find(|plan| plan.order() == order).unwrap_or(first)
    }

    pub fn has_chosen_a_heap(self) -> bool {
        is_true(self.0.get("has_chosen_a_heap"))
    }

    pub fn has_chosen(self, job: Job) -> bool {
        self.0.get("chosen_jobs").items().iter().any(|chosen| chosen.text() == Some(job.name()))
    }

    /// Lists the public functions and methods that change a heap, each after its class or an empty text.
    pub fn changers(self) -> Vec<(String, String)> {
        let changers = self.0.get("changers").items().iter().take(MOST_NAMES);
        changers.map(|pair| (name_in(pair.at(0)), name_in(pair.at(1)))).collect()
    }

    pub fn driver_uses_the_heap(self) -> bool {
        is_true(self.0.get("driver_uses_the_heap"))
    }
}

impl<'a> Plan<'a> {
    pub fn adapter(self) -> &'a Value {
        self.0.get("adapter")
    }

    fn role(self, job: Job) -> &'a Value {
        self.adapter().get("roles").get(job.name())
    }

    /// Gives findings that hold only this plan, so that every run takes it.
    pub fn alone(self) -> Value {
        let mut plan = self.0.clone();
        plan.set("choice", Value::Null);
        map! { "plans": Value::from(vec![plan]) }
    }

    /// Gives the name of the heap's class. It is empty for functions.
    pub fn name(self) -> String {
        name_in(self.adapter().get("name"))
    }

    pub fn order(self) -> Order {
        if self.adapter().get("order").text() == Some("max") { Order::Max } else { Order::Min }
    }

    pub fn convention(self) -> Convention {
        let base = usize::from(self.adapter().get("layout").get("base").number() == Some(1.0));
        Convention { order: self.order(), base }
    }

    /// Tells whether the functions work on any list. Otherwise keys get in only through the code itself.
    pub fn is_list(self) -> bool {
        is_true(self.adapter().get("is_list"))
    }

    /// Tells whether the functions have the lab's own names and parameters, so that the input says where the root is.
    pub fn is_standard(self) -> bool {
        is_true(self.adapter().get("is_standard"))
    }

    /// Gives the expression for the list, with `h` for the heap. Returns None if the code keeps no binary heap in a list.
    pub fn place(self) -> Option<String> {
        Some(name_in(self.adapter().get("layout").get("place")).replace("{h}", "h")).filter(|place| !place.is_empty())
    }

    pub fn needs_distinct_keys(self) -> bool {
        is_true(self.adapter().get("needs_distinct_keys"))
    }

    pub fn does(self, job: Job) -> bool {
        !self.role(job).is_null()
    }

    pub fn jobs(self) -> impl Iterator<Item = Job> + Clone {
        Job::ALL.into_iter().filter(move |job| self.does(*job))
    }

    /// Gives the user's own name of the function that has this job.
    pub fn function(self, job: Job) -> String {
        name_in(self.role(job).get("name"))
    }

    /// Writes the call of a function that takes nothing but the heap, with `h` for that.
    pub fn spelt_call(self, job: Job) -> String {
        name_in(self.role(job).get("call")).replace("{r} = ", "").replace("{h}", "h")
    }

    pub fn line(self, job: Job) -> usize {
        self.role(job).get("line").number().unwrap_or_default() as usize
    }

    /// Tells whether trying the function has shown that it does the job. Otherwise only its name says so.
    pub fn is_confirmed(self, job: Job) -> bool {
        is_true(self.role(job).get("is_confirmed"))
    }

    /// Tells whether the sort takes any list, and so does its own build.
    pub fn sorts_any_list(self) -> bool {
        self.role(Job::Sort).get("call").text().is_some_and(|call| call.contains("{keys}"))
    }

    /// Tells whether the sort leaves the top key first, where the lab's own leaves it last. A lone `sort(a)` is held to
    /// the lab's direction, since nothing else shows its order.
    pub fn sorts_top_first(self, order: Order) -> bool {
        let is_alone = self.is_standard() && self.jobs().count() == 1;
        self.does(Job::Sort)
            && !is_alone
            && is_true(self.role(Job::Sort).get("sorts_descending")) == (order == Order::Max)
    }

    /// If this plan gives a job to another function than the heap's own plan does, returns the choice that says so.
    pub fn choice(self) -> Option<String> {
        Some(printable(self.0.get("choice").text()?, 300)).filter(|choice| !choice.is_empty())
    }

    /// Lists the jobs to test. A plan that only gives one job to another function is tested on just that.
    pub fn jobs_to_test(self) -> Vec<Job> {
        let focus = names_in(self.0.get("focus"));
        self.jobs().filter(|job| focus.is_empty() || focus.iter().any(|name| name == job.name())).collect()
    }

    /// Lists the functions that could be given a job.
    pub fn functions(self) -> Vec<String> {
        names_in(self.0.get("functions"))
    }

    /// Tells whether a function of this class, or of none, is tested by this plan, in its own right or as a helper.
    pub fn covers(self, class: &str, function: &str) -> bool {
        let is_own = class.is_empty() || names_in(self.0.get("owners")).iter().any(|owner| owner == class);
        let has_a_job = self.jobs().any(|job| self.function(job) == function);
        is_own && has_a_job || names_in(self.0.get("helpers")).iter().any(|helper| helper == function)
    }
}
