//! How far something has got, from 0 to 1, when so much of its time has passed.

/// Starts and ends gently.
pub(super) fn smooth(time: f32) -> f32 {
    time * time * (3.0 - 2.0 * time)
}

/// Starts at speed and ends gently.
pub(super) fn braking(time: f32) -> f32 {
    1.0 - (1.0 - time).powi(3)
}

/// Goes a tenth too far, and comes back.
pub(super) fn springing(time: f32) -> f32 {
    let left = 1.0 - time;
    1.0 + left * left * (1.7 - 2.7 * left)
}

/// A stretch of time.
#[derive(Clone, Copy, Default)]
pub(super) struct Span(pub f32, pub f32);

impl Span {
    /// How much of it has passed.
    pub fn at(self, time: f32) -> f32 {
        ((time - self.0) / (self.1 - self.0).max(f32::EPSILON)).clamp(0.0, 1.0)
    }
}
