//! What a caller can choose about a figure.

mod animation;
mod options;
mod scale;

pub use animation::{Animation, Sequence};
pub(super) use options::levels_cut;
pub use options::{Dimensions, Style};
pub use scale::{Distance, Length, Scale};
