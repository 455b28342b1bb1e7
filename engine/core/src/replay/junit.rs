//! Results in the JUnit XML that CI services read.

use super::{Outcome, Test};
use crate::typed::for_xml;

/// The report for these tests, each with its outcome and its duration in seconds.
pub fn junit(results: &[(&Test, Outcome, f64)]) -> String {
    let failures = results.iter().filter(|(_, outcome, _)| outcome.failure().is_some()).count();
    let time = results.iter().fold(0.0, |sum, (_, _, seconds)| sum + seconds);
    let totals =
        format!(r#"tests="{}" failures="{failures}" errors="0" time="{time:.3}""#, results.len());
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite name=\"replay\" {totals}>\n"
    );
    for (test, outcome, seconds) in results {
        let name = for_xml(&test.name);
        xml += &format!(r#"    <testcase classname="replay" name="{name}" time="{seconds:.3}""#);
        xml += &match outcome.failure() {
            None => "/>\n".into(),
            Some(text) => format!(
                ">\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
                for_xml(text.lines().next().unwrap_or("")),
                for_xml(text)
            ),
        };
    }
    xml + "  </testsuite>\n</testsuites>\n"
}
