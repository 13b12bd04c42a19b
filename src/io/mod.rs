//! Scenarios and tables of states in; tables, summaries, meshes and arrays out.

mod encoding;
pub mod export;
pub mod scenario;
pub mod states;
