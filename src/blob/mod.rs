//! hex-world's `HXCL` blob, and base64.

pub mod hxcl;
pub mod text;
