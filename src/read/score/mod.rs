//! The one cost model, which gives each reading its odds in [`bits`](super::bits).

mod form;
mod list;
mod prior;
mod tiles;

pub(super) use form::of_matrix;
pub(super) use list::of_list;
pub(super) use prior::with_prior;
