//! Solves a board and draws it: `cargo run --example draw > tiling.svg`

use plot_tiles::{Cell, Dialect, Figure, Format, Problem, Result, Style};

fn main() -> Result<()> {
    let tiling = Problem::new(3, Cell::new(1, 2))?.solve(Dialect::Assignment);
    let mut style = Style::default();
    style.labels = true;
    Figure::new(&tiling, &style)?.write(Format::Svg, std::io::stdout())?;
    Ok(())
}
