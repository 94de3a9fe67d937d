//! Inferring from a wrong board which mistake in the program printed it.

pub(super) mod model;
pub(super) mod wording;
