//! Words that several hints use.

/// Ends a sentence that has these names in it.
macro_rules! with_names {
    ($sentence:literal) => {
        concat!(
            $sentence,
            ", where `top` and `left` are the block's first row and column, and `half` is half its side"
        )
    };
}

pub const CORNERS: &str =
    with_names!("Quadrants start at row `top` or `top + half` and column `left` or `left + half`");
pub const HALVES: &str =
    with_names!("The bottom half has `row >= top + half` and the right half `col >= left + half`");
pub const CENTRE: &str = with_names!(
    "The centre cells have the rows `top + half - 1` and `top + half`, and the columns \
     `left + half - 1` and `left + half`"
);

/// "a, b and c".
pub fn list([first, second, third]: [String; 3]) -> String {
    format!("{first}, {second} and {third}")
}
