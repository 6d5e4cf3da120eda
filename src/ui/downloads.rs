//! Fetches the parts of the page that a visit turns out to need.
//!
//! Each lab is reached only through a function that is marked `wasm_split`. The site's build moves all that only such a
//! function leads to into a file of its own, so one lab's code never makes another's download larger.

use super::scripts;
use crate::page::downloads::{Download, Fetched};
use crate::wasm_module::module_function;
use faultline_base::{Error, Result};
use faultline_core::host::Module;
use faultline_core::lab::Lab;
use faultline_scene::LabId;
use faultline_service::classroom::lesson::Lesson;
use faultline_service::worker::messages::from_bytes;
use js_sys::Uint8Array;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

type LessonReader = fn(&[u8]) -> Result<Lesson>;
type FetchedLab = std::result::Result<&'static dyn Lab, SplitLoaderError>;

#[wasm_split(tenuring, fallible)]
fn tenuring_lab() -> FetchedLab {
    Ok(&faultline_tenuring::TenuringLab)
}

#[wasm_split(heap, fallible)]
fn heap_lab() -> FetchedLab {
    Ok(&faultline_heap::HeapLab)
}

#[wasm_split(regions, fallible)]
fn regions_lab() -> FetchedLab {
    Ok(&faultline_regions::RegionsLab)
}

/// Returns None if the download could not be fetched. It can then be tried again.
pub async fn fetch(download: Download) -> Option<Fetched> {
    match download {
        Download::Lab(lab) => fetch_lab(lab).await.map(Fetched::Lab),
        Download::Module(module) => fetch_module(module).await,
    }
}

async fn fetch_lab(lab: LabId) -> Option<&'static dyn Lab> {
    match lab.id() {
        "tenuring" => tenuring_lab().await.ok(),
        "heap" => heap_lab().await.ok(),
        "regions" => regions_lab().await.ok(),
        #[cfg(feature = "example-lab")]
        "bisect" => Some(&faultline_binary_search::BinarySearchLab),
        _ => None,
    }
}

async fn fetch_module(module: Module) -> Option<Fetched> {
    Some(Fetched::Module(module, module_function(module, scripts::fetch_module(module.0).await.ok()?.into())))
}

/// This shares a file with the views that every lesson needs.
#[wasm_split(lesson, fallible)]
fn lesson_reader() -> std::result::Result<LessonReader, SplitLoaderError> {
    Ok(from_bytes)
}

/// Fetches a lesson that the site's build has read, so that the worker is not needed for it.
pub async fn fetch_lesson(file: &str) -> Result<Lesson> {
    let not_fetched =
        || Error::unreadable("it could not be fetched; check your connection, and try again").of_the_host();
    let bytes = scripts::fetch_beside_module(file).await.map_err(|_| not_fetched())?;
    lesson_reader().await.map_err(|_| not_fetched())?(&Uint8Array::from(bytes).to_vec())
}
