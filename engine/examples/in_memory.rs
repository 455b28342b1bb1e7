//! Plays a game whose files and saves are held in memory, as a browser would have to.
//!
//! ```sh
//! cargo run -p wayfarer-engine --example in_memory -- tests/probe/game 'newGame' 'wait 5'
//! ```

use std::path::PathBuf;
use wayfarer_engine::factory::{self, Hints};
use wayfarer_engine::steps::Session;
use wayfarer_engine::vfs::Vfs;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path =
        std::env::args_os().nth(1).map(PathBuf::from).ok_or("usage: in_memory GAME STEP...")?;
    let folder = Vfs::open(&path)?;
    let mut files = Vec::new();
    for name in folder.files()? {
        let bytes = folder.read(&name)?;
        files.push((name, bytes));
    }
    let vfs = Vfs::memory("download", files)?;
    let start = || factory::create_from(&vfs, &Hints::default(), 1, Default::default());

    let mut first = Session::new(start()?);
    for step in std::env::args().skip(2) {
        first.run(&step)?;
    }
    let save = first.save_to_bytes("After the steps")?;

    let mut second = Session::new(start()?);
    second.load_from_bytes(&save)?;
    println!("The save has {} bytes.", save.len());
    println!("Saved in state  {:016x}", first.game().hash());
    println!("Loaded in state {:016x}", second.game().hash());
    Ok(())
}
