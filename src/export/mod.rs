//! Tables, summaries and meshes as bytes, and the writing of them. Knows nothing of solving.

mod folder;
mod ledger;
pub mod npy;
pub mod ply;
pub mod preferans;
mod stage;
pub mod stones;
pub mod summary;
pub mod sweep;
pub mod tables;

pub use folder::{Folder, WriteError};
pub use stage::clean_up_on_signals;
