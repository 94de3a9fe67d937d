//! What can go wrong, and how a user is told.

mod diagnostic;
mod kinds;
mod limit;
mod unreadable;

pub use diagnostic::{Diagnostic, Remedy, Setting};
pub use kinds::{Error, Result};
pub use limit::Limit;
pub use unreadable::Unreadable;

pub(crate) use diagnostic::capitalised;
