//! Eased frames between the steps of a scene.
