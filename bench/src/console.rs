//! `wayfarer console` in a process of its own, so that its memory can be measured.

use crate::desktop::Process;
use crate::measure::{process_mib, wayfarer};
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Stdio};

pub struct Console {
    process: Process,
    steps: ChildStdin,
    answers: Lines<BufReader<ChildStdout>>,
    _saves: tempfile::TempDir,
}

impl Console {
    pub fn start(game: &Path) -> Result<Self> {
        let saves = tempfile::tempdir()?;
        let mut command = wayfarer()?;
        command.arg("console").arg(game).arg("--savepath").arg(saves.path());
        let mut process = Process::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let steps = process.0.stdin.take().context("no pipe")?;
        let answers = BufReader::new(process.0.stdout.take().context("no pipe")?).lines();
        Ok(Self { process, steps, answers, _saves: saves })
    }

    /// Waits until these steps have run, and gives the ticks since the start.
    pub fn run(&mut self, steps: &str) -> Result<u64> {
        writeln!(self.steps, "{}\nticks\nget subtitles", steps.trim_end())?;
        let lines = self.answers.by_ref().map_while(Result::ok);
        let last = lines.take_while(|line| line != "true").last();
        last.and_then(|ticks| ticks.parse().ok()).with_context(|| format!("stopped in: {steps}"))
    }

    pub fn resident_mib(&self) -> Result<f64> {
        process_mib(self.process.id(), "VmRSS")
    }
}
