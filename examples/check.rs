//! Judges a program's output: `cargo run --example check < examples/broken.txt`

use plot_tiles::{Dialect, ReadOptions, Result, read};

fn main() -> Result<()> {
    let output = read(std::io::stdin(), &ReadOptions::default())?.into_output()?;
    let report = output.check(None, Dialect::Assignment);
    println!("{}", report.verdict);
    for fault in report.tiling.faults() {
        println!("line {}: {}", fault.line, fault.message);
    }
    for hint in &report.hints {
        println!("hint: {}", hint.message);
    }
    Ok(())
}
