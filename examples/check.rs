//! Judges a program's output: `cargo run --example check < examples/broken.txt`

use plot_tiles::{Dialect, ReadOptions, Result, read};

fn main() -> Result<()> {
    let output = read(std::io::stdin(), &ReadOptions::default())?.into_output()?;
    let diagnosis = output.check(None, Dialect::Assignment);
    println!("{}", diagnosis.verdict);
    for fault in diagnosis.tiling.faults() {
        println!("line {}: {}", fault.line, fault.message);
    }
    for hint in &diagnosis.hints {
        println!("hint: {}", hint.message);
    }
    Ok(())
}
