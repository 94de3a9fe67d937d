//! The library's diagnostics, with only those ways out that a view has a control for.

use plot_tiles::{Diagnostic, Error, Setting};

pub type Result<T> = std::result::Result<T, Refusal>;

/// Why a job can't be done.
pub struct Refusal(pub Diagnostic);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error.diagnostic())
    }
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self(Diagnostic::new(cause))
    }
}

/// The half of the page that a job comes from.
#[derive(Clone, Copy)]
pub enum View {
    Check,
    Explore,
}

impl View {
    pub fn word(self, diagnostic: &Diagnostic) -> String {
        diagnostic.worded(|setting| self.control(setting))
    }

    /// As `page/index.html` labels it.
    pub fn control(self, setting: Setting) -> Option<&'static str> {
        Some(match (self, setting) {
            (Self::Check, Setting::AnyShape) => "Options › Any shape",
            (Self::Check, Setting::Board) => "Options › Board number",
            (Self::Check, Setting::Crop) => "Options › Crop",
            (Self::Check, Setting::EmptyMark) => "Options › Empty mark",
            (Self::Check, Setting::HoleMark) => "Options › Hole mark",
            (Self::Check, Setting::Lines) => "Options › Range of lines",
            (Self::Check, Setting::OutsideMark) => "Options › Outside mark",
            (Self::Explore, Setting::Depth) => "Open up",
            (Self::Explore, Setting::Explode) => "Explode",
            (Self::Explore, Setting::Motion) => "Motion",
            (Self::Explore, Setting::Sequence) => "Steps",
            (Self::Explore, Setting::Zoom) => "Zoom",
            _ => return None,
        })
    }
}
