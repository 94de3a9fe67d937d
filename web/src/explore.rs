//! The Explore view's job.

use plot_tiles::{Figure, Tiling};
use serde_json::Value;

use crate::advice::{Result, View};
use crate::picture;
use crate::settings::Settings;

self_cell::self_cell!(
    struct LaidOut {
        owner: Tiling,
        #[not_covariant]
        dependent: Figure,
    }
);

/// Keeps the last figure, since most jobs ask for another frame of it.
#[derive(Default)]
pub struct Explorer {
    last: Option<(Settings, LaidOut)>,
}

impl Explorer {
    pub fn draw(&mut self, settings: &Settings, file: &mut Vec<u8>) -> Result<Value> {
        let wanted = settings.at_any_step();
        let laid_out = match self.last.take().filter(|(last, _)| *last == wanted) {
            Some((_, laid_out)) => laid_out,
            None => {
                let tiling = settings.problem()?.solve(settings.dialect());
                LaidOut::try_new(tiling, |tiling| figure(tiling, settings))?
            }
        };
        let (_, laid_out) = self.last.insert((wanted, laid_out));
        laid_out.with_dependent(|_, figure| picture::write(figure, settings, View::Explore, file))
    }
}

fn figure<'a>(tiling: &'a Tiling, settings: &Settings) -> Result<Figure<'a>> {
    let mut style = settings.style()?;
    Ok(match settings.animation()? {
        Some(animation) => Figure::animated(tiling, &style, &animation)?,
        None => {
            style.dividers = settings.is_on("dividers").into();
            Figure::new(tiling, &style)?
        }
    })
}
