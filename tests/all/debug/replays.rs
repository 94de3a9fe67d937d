//! The pictures of a watched run.

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use super::program::{WRONG_HOLE, debug, edited};

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn an_animation_ends_with_the_picture_of_the_wrong_write() {
    let scratch = edited(&[WRONG_HOLE]);
    debug(&scratch, "-o run.gif -o run.svg").exits(1);
    let gif = GifDecoder::new(std::io::Cursor::new(scratch.bytes("run.gif"))).unwrap();
    // The empty board, two right tiles, and the wrong one.
    assert_eq!(gif.into_frames().count(), 4);
    assert!(scratch.text("run.svg").contains("<svg"));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_page_stops_at_the_wrong_write_and_keeps_source_as_text() {
    let hostile = "count = 0  # </code><script>alert(1)</script>";
    let scratch = edited(&[WRONG_HOLE, ("count = 0", hostile)]);
    debug(&scratch, "-o run.html").exits(1);
    let page = scratch.text("run.html");
    assert!(page.contains("data-stop=\"3\""));
    let steps = Vec::from_iter(page.split("<li>").skip(1));
    assert!(steps[3].starts_with("Line 20 writes 02 at row 1, column 2"), "{}", steps[3]);
    assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains("<script>alert"));
}
