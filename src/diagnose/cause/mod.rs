//! Why an output is not the reference's.

mod across;
mod departure;
mod explain;
mod hint;
mod holes;
mod kind;
mod memo;
pub(super) mod numeral;
mod pattern;
mod recorded;
mod report;
mod setup;
mod size;
mod slips;
mod symptom;
mod wrong_step;

pub use across::{Diagnosis, Evidence};
pub use explain::Explainer;
pub use hint::{Basis, Hint, RecursiveCall};
pub use kind::HintKind;
pub use report::Report;
pub(crate) use wrong_step::WrongStep;
