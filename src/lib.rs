//! The page. `page` and `store` hold its state and know nothing of the browser, and `ui` has the Yew components.

pub mod page;
pub mod store;
#[cfg(feature = "browser")]
pub mod ui;
#[cfg(feature = "browser")]
mod wasm_module;
