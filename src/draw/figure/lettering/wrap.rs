//! Breaking text into lines.

use unicode_bidi::{Direction, get_base_direction};

use super::setter::Lettering;

/// What a line may end after: a word, or a character of one that is too long for a line.
struct Piece<'a> {
    /// With the space after it.
    text: &'a str,
    width: f32,
    space: f32,
}

impl Lettering {
    /// Breaks text at its line ends, and into lines of at most `limit` ems, at spaces where it can.
    pub fn wrap(&self, text: &str, limit: f32) -> Vec<String> {
        text.lines().flat_map(|paragraph| self.wrap_paragraph(paragraph, limit)).collect()
    }

    fn wrap_paragraph(&self, text: &str, limit: f32) -> Vec<String> {
        let pieces = self.pieces(text, limit);
        let lines = fill(&pieces, limit);
        // A narrower measure with as many lines leaves no word alone on the last.
        let width: f32 = pieces.iter().map(|piece| piece.width + piece.space).sum();
        let even = fill(&pieces, limit.min(width / lines.len() as f32 + 3.0));
        let mut lines = if even.len() == lines.len() { even } else { lines };
        // A Hebrew sentence runs leftwards, even where a line of it starts with a Latin word.
        let direction = get_base_direction(text);
        for line in lines.iter_mut().filter(|line| get_base_direction(line.as_str()) != direction) {
            line.insert(0, if direction == Direction::Rtl { '\u{200F}' } else { '\u{200E}' });
        }
        lines
    }

    fn pieces<'a>(&self, text: &'a str, limit: f32) -> Vec<Piece<'a>> {
        let space = self.width(" ");
        let piece = |text: &'a str| match text.strip_suffix(' ') {
            Some(word) => Piece { text, width: self.width(word), space },
            None => Piece { text, width: self.width(text), space: 0.0 },
        };
        let mut pieces = Vec::new();
        for word in text.split_inclusive(' ').map(piece) {
            match word.width > limit {
                true => pieces.extend(word.text.split_inclusive(|_| true).map(piece)),
                false => pieces.push(word),
            }
        }
        pieces
    }
}

fn fill(pieces: &[Piece], limit: f32) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0.0);
    for &Piece { text, width, space } in pieces {
        match lines.last_mut() {
            Some(line) if width == 0.0 || used + width <= limit => line.push_str(text),
            _ => {
                lines.push(text.into());
                used = 0.0;
            }
        }
        used += width + space;
    }
    lines.iter_mut().for_each(|line| line.truncate(line.trim_end().len()));
    lines
}
