//! Centred lines of text that may change from frame to frame.

use crate::draw::colour::Theme;
use crate::draw::figure::lettering::{self, Lettering};
use crate::draw::scene::{FrameRange, Painter};

pub(super) struct Paragraph {
    /// The lines for each frame, or for all.
    texts: Vec<Vec<String>>,
    size: f32,
    /// The most lines that any of the texts takes.
    pub lines: usize,
    /// The middle of its top edge.
    pub anchor: (f32, f32),
    pub is_faint: bool,
}

impl Paragraph {
    /// Lines of at most `width` pixels. They start out at the canvas's origin.
    pub fn new(lettering: &Lettering, texts: &[String], size: f32, width: f32) -> Self {
        let texts = Vec::from_iter(texts.iter().map(|text| lettering.wrap(text, width / size)));
        let lines = texts.iter().map(Vec::len).max().unwrap_or(0);
        Self { texts, size, lines, anchor: (0.0, 0.0), is_faint: false }
    }

    pub fn at(self, x: f32, top: f32) -> Self {
        Self { anchor: (x, top), ..self }
    }

    pub fn height(&self) -> i32 {
        lettering::height(self.lines, self.size)
    }

    pub fn draw(&self, painter: &mut Painter, lettering: &Lettering, theme: &Theme) {
        let ((x, top), ink) =
            (self.anchor, if self.is_faint { theme.faint_ink } else { theme.ink });
        let frames = painter.during.from..painter.during.to.min(self.texts.len());
        let mut draw = |lines: &[String], life| {
            for (index, line) in lines.iter().enumerate() {
                let y = top + (index as f32 * lettering::LINE_HEIGHT + 0.55) * self.size;
                lettering.draw(painter, line, (x, y), self.size, ink, life);
            }
        };
        match &self.texts[..] {
            [lines] => draw(lines, FrameRange::ALWAYS),
            texts => frames.for_each(|frame| draw(&texts[frame], FrameRange::only(frame))),
        }
    }
}
