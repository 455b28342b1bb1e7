//! Runs each replay test in `tests/` as a cargo test of that name.

use libtest_mimic::{Arguments, Trial};
use std::path::Path;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("tests");
    let tests = wayfarer_core::replay::find(&root).unwrap();
    let trials = tests.into_iter().map(|test| {
        let name = test.path.strip_prefix(&root).unwrap().display().to_string();
        Trial::test(name, move || {
            let run = Command::new(env!("CARGO_BIN_EXE_wayfarer"))
                .arg("replay")
                .arg(test.path)
                .output()?;
            let text = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
            if run.status.success() { Ok(()) } else { Err(text.into()) }
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
