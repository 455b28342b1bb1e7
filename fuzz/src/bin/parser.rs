//! The one libFuzzer program. The variable `PARSER` names its target, whose seeds it first writes
//! to the folder `CORPUS`. Without `PARSER` it prints the targets' names.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;
use wayfarer_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let Ok(name) = std::env::var("PARSER") else {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        std::process::exit(0);
    };
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("There is no target `{name}`.");
        std::process::exit(2);
    })
});

fn write_seeds(target: &Target) -> std::io::Result<()> {
    let Some(folder) = std::env::var_os("CORPUS").map(PathBuf::from) else { return Ok(()) };
    std::fs::create_dir_all(&folder)?;
    let mut seeds = (target.seeds)().into_iter().enumerate();
    seeds.try_for_each(|(number, seed)| std::fs::write(folder.join(format!("seed-{number}")), seed))
}

libfuzzer_sys::fuzz_target!(init: write_seeds(&TARGET).expect("the seeds are written"), |bytes: &[u8]| {
    let _ = (TARGET.read)(bytes);
});
