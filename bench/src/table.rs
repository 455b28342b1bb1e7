//! Results as Markdown, and their place in the manual.

use anyhow::{Context, Result};
use std::fmt;
use std::path::Path;

pub struct Table(Vec<String>);

impl Table {
    /// Cells are separated by ` | `, here and in a row.
    pub fn new(heading: &str) -> Self {
        Self(vec![format!("| {heading} |"), "|---".repeat(heading.split('|').count()) + "|"])
    }

    pub fn row(&mut self, cells: impl fmt::Display) {
        self.0.push(format!("| {cells} |"));
    }

    /// Replaces the table that follows the line `<!-- scripts/bench NAME -->`.
    pub fn write_into(&self, page: &Path, name: &str) -> Result<()> {
        let (text, mark) =
            (std::fs::read_to_string(page)?, format!("<!-- scripts/bench {name} -->\n"));
        let (before, after) =
            text.split_once(&mark).with_context(|| format!("{} lacks {mark}", page.display()))?;
        let rest: String =
            after.split_inclusive('\n').skip_while(|it| it.starts_with('|')).collect();
        Ok(std::fs::write(page, format!("{before}{mark}{self}{rest}"))?)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

/// A number to three significant digits or to the unit, with commas.
pub fn figure(value: f64) -> String {
    if value.abs() < 999.5 {
        let places = (2.0 - value.abs().max(0.01).log10().floor()).clamp(0.0, 3.0) as usize;
        return format!("{value:.places$}");
    }
    count(value.round() as usize)
}

pub fn count(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}
