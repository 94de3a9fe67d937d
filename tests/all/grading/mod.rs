//! Judging a class, or one program on many inputs.

#[cfg(unix)]
mod cases;
#[cfg(unix)]
mod certainty;
mod class;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod regrade;
#[cfg(unix)]
mod review;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod sweep;
