//! The methods of [`Climate`](super::Climate), a subject to a file.
//!
//! Each file holds its methods in a macro, because Rust cannot spread one trait over several files in any other way.
//! With several traits, users would have to import each. The names in a macro are looked up beside the trait.

pub mod base_fields;
pub mod edits;
pub mod fields;
pub mod reads;
pub mod rivers;
pub mod simulated;
pub mod whole;
pub mod world;
