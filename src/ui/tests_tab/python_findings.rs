//! What the search adds for Python: the failing input as lines to paste, and what the functions cost.

use crate::ui::picture::svg::{marks, view_box};
use crate::ui::widgets::Copyable;
use faultline_core::picture::px;
use faultline_core::search::Coverage;
use yew::prelude::*;

pub fn failing_lines(coverage: &Coverage) -> Option<Html> {
    let lines = coverage.failing_lines.clone()?;
    Some(html! {
        <div class="failing-lines">
            <p>{ "Paste these lines under your code to see it fail:" }</p>
            <Copyable name="Failing lines" text={lines} />
        </div>
    })
}

pub fn costs(coverage: &Coverage) -> Option<Html> {
    let chart = coverage.cost_chart.as_ref()?;
    Some(html! {
        <>
            for sentence in coverage.slow_functions() { <p class="slow">{ sentence }</p> }
            <details>
                <summary>{ "What it costs" }</summary>
                <svg
                    class="drawing still"
                    role="img"
                    aria-label={chart.description.clone()}
                    viewBox={view_box(chart)}
                    width={px(chart.width)}
                >
                    { marks(chart) }
                </svg>
            </details>
        </>
    })
}
