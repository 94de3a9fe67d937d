//! A board as text: box drawing with labels, in colour where the terminal has it.

mod boxes;
mod screen;
mod show;
mod text_board;

pub use screen::Terminal;
