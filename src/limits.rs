//! How large a job may be. Each limit is checked before the memory is taken.

/// The largest n of a 2^n × 2^n board.
pub(crate) const ORDER: u32 = 12;
/// The most cells along a board's side.
pub(crate) const SIDE: usize = 1 << ORDER;
/// The most cells along a side in SVG, PDF and HTML. Viewers give up beyond it.
pub(crate) const VECTOR_SIDE: usize = 1024;
/// The most elements in an SVG, with a reference counted twice. resvg and librsvg refuse more.
pub(crate) const SVG_ELEMENTS: usize = 1_000_000;
/// The most points along a PDF page's side. Acrobat cuts off more, and LaTeX refuses a little more.
pub(crate) const PDF_POINTS: f32 = 14_400.0;
/// The most bytes of input.
pub(crate) const INPUT_BYTES: usize = 256 << 20;
/// The most lines of input, and the most rows that they are cut into.
pub(crate) const INPUT_LINES: usize = 4_000_000;
/// The most pixels along a picture's side.
pub(crate) const PIXELS: u64 = 16384;
/// The most frames in a sequence.
pub(crate) const FRAMES: usize = 10_000;
