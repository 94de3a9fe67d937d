//! Centred lines of text that may change from frame to frame.

use crate::colour::Rgb;
use crate::figure::lettering;
use crate::scene::{Life, Pen};

pub(super) struct Paragraph {
    /// One for each frame, or one for all.
    texts: Vec<String>,
    size: f32,
    /// The longest that a line may be, in ems.
    ems: f32,
    /// The most lines that any of the texts takes.
    pub lines: usize,
    /// The middle of its top edge.
    pub anchor: (f32, f32),
}

impl Paragraph {
    /// Lines of at most `width` pixels. They start out at the canvas's origin.
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a String>, size: f32, width: f32) -> Self {
        let (texts, ems) = (Vec::from_iter(texts.into_iter().cloned()), width / size);
        let lines = texts.iter().map(|text| lettering::wrap(text, ems).len()).max().unwrap_or(0);
        Self { texts, size, ems, lines, anchor: (0.0, 0.0) }
    }

    pub fn at(self, x: f32, top: f32) -> Self {
        Self { anchor: (x, top), ..self }
    }

    pub fn height(&self) -> i32 {
        lettering::height(self.lines, self.size)
    }

    pub fn draw(&self, pen: &mut Pen, ink: Rgb) {
        let (x, top) = self.anchor;
        let frames = pen.during.from..pen.during.to.min(self.texts.len());
        let mut draw = |text: &str, life| {
            for (index, line) in lettering::wrap(text, self.ems).into_iter().enumerate() {
                let y = top + (index as f32 * lettering::LINE_HEIGHT + 0.55) * self.size;
                lettering::draw(pen, line, (x, y), self.size, ink, life);
            }
        };
        match &self.texts[..] {
            [text] => draw(text, Life::ALWAYS),
            texts => frames.for_each(|frame| draw(&texts[frame], Life::only(frame))),
        }
    }
}
