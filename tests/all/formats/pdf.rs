use std::collections::HashMap;

use crate::run::Scratch;

/// The objects of a file by their numbers, found through its index.
struct Pdf<'a>(HashMap<usize, &'a [u8]>);

impl<'a> Pdf<'a> {
    fn new(file: &'a [u8]) -> Self {
        let index =
            String::from_utf8_lossy(&file[memchr::memmem::rfind(file, b"\nxref").unwrap()..]);
        let starts = index.lines().filter_map(|line| line.strip_suffix(" 00000 n")?.parse().ok());
        let object = |(id, start): (usize, usize)| {
            let object = file[start..].strip_prefix(format!("{id} 0 obj").as_bytes()).unwrap();
            (id, &object[..memchr::memmem::find(object, b"\nendobj").unwrap()])
        };
        Self((1..).zip(starts).map(object).collect())
    }

    /// The numbers in the array that an object has under `key`.
    fn array(&self, id: usize, key: &str) -> Option<Vec<f64>> {
        let text = String::from_utf8_lossy(self.0[&id]);
        let array = text.split_once(&format!("/{key} ["))?.1.split_once(']')?.0.replace(" 0 R", "");
        Some(array.split(' ').map(|number| number.parse().unwrap()).collect())
    }

    fn pages(&self) -> Vec<usize> {
        let kids = (1..).find_map(|id| self.array(id, "Kids")).unwrap();
        kids.into_iter().map(|id| id as usize).collect()
    }

    /// The operands and operators of a page, with its streams joined byte for byte as XeLaTeX does.
    /// Of text, it has only the places.
    fn words(&self, page: usize) -> Vec<String> {
        let inflate = |id: f64| {
            let (object, mut buffer) = (self.0[&(id as usize)], vec![0; 1 << 17]);
            let data = &object[memchr::memmem::find(object, b"stream\n").unwrap() + 7..];
            let (content, code) = zlib_rs::decompress_slice(&mut buffer, data, Default::default());
            assert_eq!(code, zlib_rs::ReturnCode::Ok);
            String::from_utf8(content.to_vec()).unwrap()
        };
        let content: String =
            self.array(page, "Contents").unwrap().into_iter().map(inflate).collect();
        // A file numbers its glyphs as it meets them, so those differ from file to file.
        let is_text = |line: &&str| line.ends_with("TJ") || line.ends_with("BDC");
        let lines = content.lines().filter(|line| !is_text(line));
        lines.flat_map(str::split_whitespace).map(Into::into).collect()
    }
}

#[test]
fn pages_that_share_streams_draw_what_their_frames_do_alone() {
    for flags in ["-n 4 --sequence tiles --labels --captions", "-n 3 --depth all --axes"] {
        let scratch = Scratch::new();
        scratch.run(&format!("frames {flags} --hole 1,2 -o a.pdf -o alone --format pdf")).ok();
        let (file, names) = (scratch.bytes("a.pdf"), scratch.list("alone"));
        let pdf = Pdf::new(&file);
        assert_eq!(pdf.pages().len(), names.len());
        // Alone, the last few frames do without the grid, which their tiles hide.
        for (page, name) in pdf.pages().into_iter().zip(&names).rev().skip(4) {
            let file = scratch.bytes(&format!("alone/{name}"));
            let alone = Pdf::new(&file);
            assert!(pdf.words(page) == alone.words(alone.pages()[0]), "{flags}: {name}");
        }
        let text = String::from_utf8_lossy(&file);
        assert!(!text.contains("/Image"));
    }
}

#[test]
fn no_operator_is_lost_where_streams_meet() {
    let file = Scratch::new().run("-n 7 --hole 1,2 -o - --format pdf").ok().bytes;
    let pdf = Pdf::new(&file);
    let page = pdf.pages()[0];
    assert!(pdf.array(page, "Contents").unwrap().len() > 5);
    // Each tile and the hole is closed, filled and outlined.
    assert_eq!(pdf.words(page).iter().filter(|word| *word == "b").count(), 128 * 128 / 3 + 1);
}

#[test]
fn a_page_for_each_of_1365_tiles_takes_under_3_mb() {
    let ran = Scratch::new().run("frames -n 6 --hole 1,2 --sequence tiles -o - --format pdf").ok();
    assert_eq!(Pdf::new(&ran.bytes).pages().len(), 1367);
    assert!(ran.bytes.len() < 3_000_000, "{}", ran.bytes.len());
}

#[test]
fn a_page_is_no_larger_than_viewers_take() {
    for (cell, side, is_scaled) in
        [(7200, 14400.0, false), (8192, 14400.0, true), (50, 100.0, false)]
    {
        let flags = format!("-n 1 --hole 0,0 --cell {cell} --margin 0 -o - --format pdf");
        let ran = Scratch::new().run(&flags).ok();
        let pdf = Pdf::new(&ran.bytes);
        assert_eq!(pdf.array(pdf.pages()[0], "MediaBox").unwrap(), [0.0, 0.0, side, side]);
        assert_eq!(ran.stderr.contains("scaled to 87%"), is_scaled);
    }
}

#[test]
fn a_font_is_embedded_as_a_small_subset_and_only_if_there_is_text() {
    let pdf = |flags: &str| {
        Scratch::new().run(&format!("-n 2 --hole 1,2 {flags} -o - --format pdf")).ok().bytes
    };
    let with_text = pdf("--labels --title Tiling");
    assert!(String::from_utf8_lossy(&with_text).contains("+DejaVuSans"));
    // The whole font has 757 kB.
    assert!(with_text.len() < 15_000, "{}", with_text.len());
    assert!(!String::from_utf8_lossy(&pdf("")).contains("/FontFile"));
}

#[test]
fn each_page_is_a_figure_with_its_own_alternative_text() {
    let scratch = Scratch::new();
    scratch.write("steps.txt", "First\nSecond\nThird");
    scratch.run("frames -n 1 --hole 0,0 --caption-file steps.txt -o a.pdf").ok();
    let file = scratch.bytes("a.pdf");
    let pdf = Pdf::new(&file);
    for (page, words) in pdf.pages().into_iter().zip(["First", "Second", "Third"]) {
        let mut objects = pdf.0.values().map(|object| String::from_utf8_lossy(object));
        let tag = objects.find(|object| object.contains(&format!("/Pg {page} 0 R"))).unwrap();
        assert!(tag.contains("/S /Figure") && tag.contains(&format!("/Alt ({words})")), "{tag}");
    }
}
