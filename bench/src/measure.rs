//! Clocks, and what Linux tells of a process and of the machine.

use crate::table::Table;
use anyhow::{Context, Result, ensure};
use std::fs::read_to_string;
use std::process::Command;

/// The result of some work, and the milliseconds of CPU time that all threads spent meanwhile.
pub fn cpu_ms<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = cpu_time::ProcessTime::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64() * 1000.0)
}

/// The value below which this share of the values lies.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values.get(((values.len() as f64 - 1.0) * share).round() as usize).copied().unwrap_or(f64::NAN)
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// The milliseconds for which the living threads of a process have run.
pub fn process_cpu_ms(id: u32) -> Result<f64> {
    let threads = std::fs::read_dir(format!("/proc/{id}/task"))?.flatten();
    let nanoseconds = threads.filter_map(|thread| {
        read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
    });
    Ok(nanoseconds.sum::<f64>() / 1e6)
}

/// A size from the status of a process: `VmRSS` is resident memory, and `VmHWM` its peak.
pub fn process_mib(id: u32, key: &str) -> Result<f64> {
    let size = field(&format!("/proc/{id}/status"), key)?;
    Ok(size.trim_end_matches(" kB").parse::<f64>()? / 1024.0)
}

fn field(file: &str, key: &str) -> Result<String> {
    let text = read_to_string(file).context(file.to_owned())?;
    let value = text.lines().find_map(|line| line.strip_prefix(key));
    let value = value.with_context(|| format!("{file} has no {key}"))?;
    Ok(value.trim_matches([':', '=', '"', ' ', '\t']).into())
}

/// What a program prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{name} failed: {text}");
    Ok(text)
}

/// The `wayfarer` that was built with the benchmarks.
pub fn wayfarer() -> Result<Command> {
    Ok(Command::new(std::env::current_exe()?.with_file_name("wayfarer")))
}

pub fn machine() -> Result<Table> {
    let version = |command: &mut Command, words: usize| match output(command) {
        Ok(text) => {
            // ScummVM's first run begins with a word on its settings.
            let line = text.lines().find(|line| line.contains(|c: char| c.is_ascii_digit()));
            line.unwrap_or_default().split_whitespace().take(words).collect::<Vec<_>>().join(" ")
        }
        Err(_) => format!("no {}", command.get_program().display()),
    };
    let mut table = Table::new("Processor | Cores | System | Compiler | Peers | Load at the start");
    table.row(format_args!(
        "{} | {} | {} | {} | {}, {} | {}",
        field("/proc/cpuinfo", "model name").unwrap_or(std::env::consts::ARCH.into()),
        std::thread::available_parallelism()?,
        field("/etc/os-release", "PRETTY_NAME")?,
        version(Command::new("rustc").arg("--version"), 2),
        version(Command::new(crate::scummvm::installed()).arg("--version"), 2),
        version(Command::new("ffmpeg").arg("-version"), 3),
        read_to_string("/proc/loadavg")?.split(' ').next().unwrap_or_default(),
    ));
    Ok(table)
}
