//! The state space as cupful's searches share it.
//!
//! After a pour some cup is empty or full, so every state but the start lies on a *face* of the
//! space. A state with two such cups lies on a *ridge*, where faces meet.

mod cups;
mod dispatch;
mod goals;
mod hashed;
mod key;
mod tree;

pub use cups::Cups;
pub use dispatch::{Search, Stop, search};
pub use goals::Goals;
pub use hashed::Hashed;
pub use key::Key;
pub use tree::{Node, Seen, Tree};
