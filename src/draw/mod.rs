//! From a tiling, a style and marks to a file. Nothing here knows why a board is wrong.

pub(crate) mod colour;
pub(crate) mod figure;
pub(crate) mod font;
pub(crate) mod motion;
pub(crate) mod render;
pub(crate) mod scene;
