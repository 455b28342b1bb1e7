//! Sounds, pictures, models and lines are read as their formats say, or the author is told why not.

mod art;
mod models;
mod sounds;
mod speakers;

use super::*;

/// The warnings of a build that must succeed.
#[track_caller]
fn warnings(sources: &Sources) -> String {
    compile(sources).unwrap().1.to_string()
}

#[track_caller]
fn assert_says(report: &str, expected: &str) {
    assert_eq!(report.matches(expected).count(), 1, "{expected}\n{report}");
}
