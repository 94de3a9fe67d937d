//! Animates the proof: `cargo run --example frames > proof.gif`

use plot_tiles::{Animation, Cell, Dialect, Figure, Format, Problem, Result, Style};

fn main() -> Result<()> {
    let tiling = Problem::new(3, Cell::new(1, 2))?.solve(Dialect::Assignment);
    let mut animation = Animation::default();
    animation.captions = true;
    let figure = Figure::animated(&tiling, &Style::default(), &animation)?;
    figure.write(Format::Gif, std::io::stdout())?;
    Ok(())
}
