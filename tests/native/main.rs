//! Tests of the public API. They are one binary, since each binary costs a link.

mod architecture;
mod bad_input;
mod classroom;
mod cut_files;
mod dump_errors;
mod dumps;
mod exports;
mod findings;
mod gc_logs;
mod hotspot;
mod limits;
mod links;
mod packed_files;
mod pasted;
mod pasted_logs;
mod programs;
mod properties;
mod reading;
mod reference;
mod released;
mod search;
mod support;
mod tables;
mod textbook_heaps;
mod true_words;
mod typed_text;
