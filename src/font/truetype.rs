//! As much of TrueType as the embedded font uses. It never sees another font, so it checks nothing.
//!
//! A font crate would take longer to build than all the rest of the library's dependencies.

pub(super) type GlyphId = usize;

/// The box that stands for a character that the font lacks.
pub(super) const MISSING: GlyphId = 0;

/// A point of an outline. One that is off the curve bends it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub x: i16,
    pub y: i16,
    pub is_on_curve: bool,
}

pub(super) struct Face {
    /// The first and last of a range of characters, and the glyph of the first.
    characters: &'static [[u8; 12]],
    /// Two glyphs, and what is added to the distance between them.
    pairs: &'static [[u8; 6]],
    /// An advance and a left bearing. The glyphs after the last have its advance.
    metrics: &'static [[u8; 4]],
    /// Where each outline starts, and where the last ends.
    offsets: &'static [[u8; 4]],
    outlines: &'static [u8],
}

impl Face {
    pub fn new(file: &'static [u8]) -> Self {
        const ALL_OF_UNICODE: [u8; 4] = [0, 3, 0, 10];
        let table = |tag: &[u8]| {
            let mut entry = record(&file[12..], 16, tag);
            &file[entry.skip(8).long()..][..entry.long()]
        };
        let maps = table(b"cmap");
        let mut map = Reader(&maps[record(&maps[4..], 8, &ALL_OF_UNICODE).skip(4).long()..]);
        let ranges = map.skip(12).long();
        let metrics = Reader(table(b"hhea")).skip(34).short() as usize;
        Self {
            characters: &map.0.as_chunks().0[..ranges],
            pairs: table(b"kern")[18..].as_chunks().0,
            metrics: &table(b"hmtx").as_chunks().0[..metrics],
            offsets: table(b"loca").as_chunks().0,
            outlines: table(b"glyf"),
        }
    }

    pub fn glyph_count(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn glyph_id(&self, character: char) -> GlyphId {
        let code = character as usize;
        let after = self.characters.partition_point(|range| Reader(range).long() <= code);
        let Some(range) = self.characters[..after].last() else { return MISSING };
        let mut range = Reader(range);
        let (first, last, glyph) = (range.long(), range.long(), range.long());
        if code <= last { glyph + code - first } else { MISSING }
    }

    pub fn advance(&self, id: GlyphId) -> i16 {
        Reader(&self.metrics[id.min(self.metrics.len() - 1)]).short()
    }

    pub fn kerning(&self, left: GlyphId, right: GlyphId) -> i16 {
        let found =
            self.pairs.binary_search_by_key(&(left << 16 | right), |pair| Reader(pair).long());
        found.map_or(0, |index| Reader(&self.pairs[index]).skip(4).short())
    }

    pub fn contours(&self, id: GlyphId) -> Vec<Vec<Node>> {
        let [start, end] = [id, id + 1].map(|id| Reader(&self.offsets[id]).long());
        if start == end {
            return Vec::new();
        }
        let mut outline = Reader(&self.outlines[start..end]);
        match usize::try_from(outline.short()) {
            Ok(count) => simple(outline.skip(8), count),
            Err(_) => self.composite(outline.skip(8)),
        }
    }

    /// Other glyphs, moved: `é` is `e` and an accent.
    fn composite(&self, outline: &mut Reader) -> Vec<Vec<Node>> {
        const IS_WIDE: i16 = 1;
        const HAS_MORE: i16 = 1 << 5;
        let (mut contours, mut flags) = (Vec::new(), HAS_MORE);
        while flags & HAS_MORE != 0 {
            flags = outline.short();
            let mut part = self.contours(outline.short() as GlyphId);
            let [x, y] = [(); 2].map(|()| match flags & IS_WIDE {
                0 => i16::from(outline.byte() as i8),
                _ => outline.short(),
            });
            part.iter_mut().flatten().for_each(|at| (at.x, at.y) = (at.x + x, at.y + y));
            contours.extend(part);
        }
        contours
    }
}

/// Where each contour ends, the hints, each node's flags, all steps in x, and all steps in y.
fn simple(outline: &mut Reader, count: usize) -> Vec<Vec<Node>> {
    const IS_ON_CURVE: u8 = 1;
    const REPEATS: u8 = 1 << 3;
    const IS_BYTE: [u8; 2] = [1 << 1, 1 << 2];
    const IS_PLUS_OR_ZERO: [u8; 2] = [1 << 4, 1 << 5];
    let mut ends = vec![0];
    ends.extend((0..count).map(|_| outline.short() as usize + 1));
    let hints = outline.short() as usize;
    outline.skip(hints);

    let mut flags = Vec::new();
    while flags.len() < ends[count] {
        let flag = outline.byte();
        let repeats = if flag & REPEATS == 0 { 0 } else { outline.byte().into() };
        flags.extend(std::iter::repeat_n(flag, 1 + repeats));
    }
    let [xs, ys] = [0, 1].map(|axis| {
        let step = |at: &mut i16, flag: &u8| {
            *at += match (flag & IS_BYTE[axis] != 0, flag & IS_PLUS_OR_ZERO[axis] != 0) {
                (true, true) => i16::from(outline.byte()),
                (true, false) => -i16::from(outline.byte()),
                (false, true) => 0,
                (false, false) => outline.short(),
            };
            Some(*at)
        };
        Vec::from_iter(flags.iter().scan(0, step))
    });
    let node = |at: usize| Node { x: xs[at], y: ys[at], is_on_curve: flags[at] & IS_ON_CURVE != 0 };
    ends.windows(2).map(|ends| (ends[0]..ends[1]).map(node).collect()).collect()
}

/// The first record of a list that starts with `key`.
fn record<'a>(list: &'a [u8], size: usize, key: &[u8]) -> Reader<'a> {
    let found = list.chunks(size).find(|record| record.starts_with(key));
    Reader(found.expect("the embedded font has it"))
}

/// Takes big-endian numbers off the front of some bytes.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const SIZE: usize>(&mut self) -> [u8; SIZE] {
        let bytes = *self.0.first_chunk().expect("the embedded font is whole");
        self.skip(SIZE);
        bytes
    }

    fn skip(&mut self, bytes: usize) -> &mut Self {
        self.0 = &self.0[bytes..];
        self
    }

    fn byte(&mut self) -> u8 {
        u8::from_be_bytes(self.take())
    }

    fn short(&mut self) -> i16 {
        i16::from_be_bytes(self.take())
    }

    fn long(&mut self) -> usize {
        u32::from_be_bytes(self.take()) as usize
    }
}
