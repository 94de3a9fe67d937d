//! Turns a tiling, a style and marks into a file. Nothing here knows why a board is wrong.
//!
//! [`figure`] lays a picture out as a [`scene`], with tile fills from [`colour`] and glyphs from
//! [`font`]. For an animation, [`motion`] then times the steps and may add frames between them.
//! [`render`] writes the scene in a file format, and knows nothing about tiles.

pub(crate) mod colour;
pub(crate) mod figure;
pub(crate) mod font;
pub(crate) mod motion;
pub(crate) mod render;
pub(crate) mod scene;
