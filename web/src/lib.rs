//! The library as the web page calls it. `page/protocol.ts` has the shapes of the JSON.

mod advice;
mod check;
mod explore;
mod outcome;
mod picture;
mod settings;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use advice::{Refusal, View};
use check::check;
use explore::Explorer;
use settings::Settings;

/// What became of a job.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// An object with some of `outcome`, `side`, `figure` and `error`.
    pub json: String,
    /// The figure's file.
    pub bytes: Vec<u8>,
}

/// Does a worker's jobs.
#[wasm_bindgen]
#[derive(Default)]
pub struct Library {
    explorer: Explorer,
}

#[wasm_bindgen]
impl Library {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks and draws a program's output or, without one, solves and draws the settings' board.
    pub fn run(&mut self, settings: &str, output: Option<Vec<u8>>) -> Answer {
        let (mut reply, mut bytes) = (json!({}), Vec::new());
        let view = if output.is_some() { View::Check } else { View::Explore };
        let figure = Settings::parse(settings).and_then(|settings| match output {
            Some(output) => check(&settings, &output, &mut reply, &mut bytes),
            None => self.explorer.draw(&settings, &mut bytes),
        });
        match figure {
            Ok(figure) => reply["figure"] = figure,
            Err(Refusal(why)) => reply["error"] = view.word(&why).into(),
        }
        Answer { json: reply.to_string(), bytes }
    }
}
