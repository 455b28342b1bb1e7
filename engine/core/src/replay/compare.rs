//! Compares a file that a test wrote with the expected one.

use crate::gfx::{Alpha, Picture};
use crate::{Result, typed};

/// With a tolerance, a pixel counts as different when a channel is further off than this.
const CHANNEL_REACH: u8 = 12;
const MOST_DIFF_LINES: usize = 60;

/// How two files differ.
pub struct Difference {
    pub text: String,
    /// The expected picture, dimmed, with the differing pixels in red.
    pub png: Option<Vec<u8>>,
}

pub fn compare(
    name: &str,
    expected: &[u8],
    actual: &[u8],
    tolerance: Option<u64>,
) -> Result<Option<Difference>> {
    let said = |text| Some(Difference { text, png: None });
    Ok(match name.rsplit('.').next() {
        _ if expected == actual => None,
        Some("png") => {
            let read = |file| Picture::from_png(file, Alpha::Straight);
            pictures(&read(expected)?, &read(actual)?, tolerance)
        }
        Some("txt") => texts(&typed::decode(expected)?, &typed::decode(actual)?).and_then(said),
        _ => {
            let at = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
            said(format!("from byte {at} on"))
        }
    })
}

fn texts(expected: &str, actual: &str) -> Option<String> {
    // Editors add and remove the last line's end.
    let whole = |text: &str| format!("{}\n", text.trim_end_matches('\n'));
    let (expected, actual) = (whole(expected), whole(actual));
    if expected == actual {
        return None;
    }
    let diff = similar::TextDiff::from_lines(&expected, &actual);
    let diff = diff.unified_diff().context_radius(3).header("expected", "actual").to_string();
    let mut text: String =
        diff.lines().take(MOST_DIFF_LINES).flat_map(|line| ["\n", line]).collect();
    if let Some(more @ 1..) = diff.lines().count().checked_sub(MOST_DIFF_LINES) {
        text += &format!("\n... and {more} more lines");
    }
    Some(format!("in its text{text}"))
}

fn pictures(expected: &Picture, actual: &Picture, tolerance: Option<u64>) -> Option<Difference> {
    let size = |picture: &Picture| format!("{}x{}", picture.width(), picture.height());
    if size(expected) != size(actual) {
        let text = format!("in size: expected {}, actual {}", size(expected), size(actual));
        return Some(Difference { text, png: None });
    }
    let reach = if tolerance.is_some() { CHANNEL_REACH } else { 0 };
    let mut count = 0;
    let marked = Picture::from_fn(expected.width(), expected.height(), |x, y| {
        let (a, b) = (expected.row(y)[x as usize], actual.row(y)[x as usize]);
        if a.iter().zip(b).any(|(a, b)| a.abs_diff(b) > reach) {
            count += 1;
            return [255, 0, 0, 255];
        }
        let grey = a[0] / 12 + a[1] / 6 + a[2] / 12;
        [grey, grey, grey, 255]
    });
    let allowed = tolerance.unwrap_or(0);
    (count > allowed).then(|| Difference {
        text: format!("in {count} pixels, where {allowed} may"),
        png: marked.to_png(Alpha::Straight).ok(),
    })
}
