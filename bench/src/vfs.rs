//! The layered file system beside PhysFS: 24 layers in the repeating order folder, PAK, stored
//! ZIP, with 200,000 files and then with 2,000. Needs `libphysfs-dev` and glibc.

// PhysFS and the allocator's figures are reached through their C interfaces.
#![allow(unsafe_code)]

use crate::measure::median;
use crate::table::{Table, count, figure};
use anyhow::{Result, ensure};
use std::ffi::{CString, c_char, c_int, c_void};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;
use wayfarer_core::hash::mix;
use wayfarer_core::vfs::{Archive, Vfs, write_pak, write_zip};

const LAYERS: u64 = 24;
const REQUESTS: u64 = 1500;
const ROUNDS: usize = 3;

#[link(name = "physfs")]
unsafe extern "C" {
    fn PHYSFS_init(program: *const c_char) -> c_int;
    safe fn PHYSFS_deinit() -> c_int;
    safe fn PHYSFS_permitSymbolicLinks(allow: c_int);
    fn PHYSFS_mount(path: *const c_char, point: *const c_char, append: c_int) -> c_int;
    fn PHYSFS_openRead(name: *const c_char) -> *mut c_void;
    fn PHYSFS_fileLength(file: *mut c_void) -> i64;
    fn PHYSFS_readBytes(file: *mut c_void, buffer: *mut c_void, length: u64) -> i64;
    fn PHYSFS_close(file: *mut c_void) -> c_int;
}

/// glibc's `struct mallinfo2`.
#[repr(C)]
struct HeapFigures([usize; 10]);

unsafe extern "C" {
    safe fn mallinfo2() -> HeapFigures;
}

/// Bytes in use, mapped ones included. Both sides allocate with `malloc`.
fn heap() -> f64 {
    let HeapFigures([_, _, _, _, mapped, _, _, in_use, _, _]) = mallinfo2();
    (mapped + in_use) as f64
}

trait FileSystem: Sized {
    fn mount(layers: &[PathBuf]) -> Result<Self>;
    /// Opens, reads and closes a file.
    fn fetch(&self, name: &CString) -> Result<Option<Vec<u8>>>;
}

impl FileSystem for Vfs {
    fn mount(layers: &[PathBuf]) -> Result<Self> {
        layers.iter().try_fold(Self::default(), |above, path| {
            let is_folder = path.extension().is_none();
            Ok(above.over(&if is_folder {
                Self::folder(path)
            } else {
                Archive::open_path(path)?.into()
            }))
        })
    }

    fn fetch(&self, name: &CString) -> Result<Option<Vec<u8>>> {
        Ok(self.open(name.as_bytes())?.map(|file| file.read_all()).transpose()?)
    }
}

struct PhysFs;

impl FileSystem for PhysFs {
    fn mount(layers: &[PathBuf]) -> Result<Self> {
        // SAFETY: the program's name may be null.
        ensure!(unsafe { PHYSFS_init(std::ptr::null()) } != 0, "PhysFS did not start");
        // Its faster mode, and what Wayfarer does.
        PHYSFS_permitSymbolicLinks(1);
        for path in layers {
            let text = CString::new(path.as_os_str().as_encoded_bytes())?;
            // SAFETY: the path is a C string, and a null mount point means the root.
            let mounted = unsafe { PHYSFS_mount(text.as_ptr(), std::ptr::null(), 1) };
            ensure!(mounted != 0, "PhysFS did not mount {}", path.display());
        }
        Ok(Self)
    }

    fn fetch(&self, name: &CString) -> Result<Option<Vec<u8>>> {
        // SAFETY: the handle is checked and closed once; the buffer has the length that is passed.
        unsafe {
            let file = PHYSFS_openRead(name.as_ptr());
            if file.is_null() {
                return Ok(None);
            }
            let mut bytes = vec![0u8; usize::try_from(PHYSFS_fileLength(file))?];
            PHYSFS_readBytes(file, bytes.as_mut_ptr().cast(), bytes.len() as u64);
            PHYSFS_close(file);
            Ok(Some(bytes))
        }
    }
}

impl Drop for PhysFs {
    fn drop(&mut self) {
        PHYSFS_deinit();
    }
}

fn name(number: u64) -> String {
    let random = mix(1, number);
    format!("models/set{:02}/grp{:02}/asset_{number:06}.mdl", random % 10, random / 10 % 10)
}

fn content(number: u64) -> Vec<u8> {
    number.to_le_bytes().repeat(32 + (mix(2, number) % 193) as usize)
}

/// A tenth of the files are loose. Names are distinct, so a hit is in a random layer.
fn write_layers(root: &Path, files: u64) -> Result<Vec<PathBuf>> {
    let layer_of = |number: u64| match number / 10 {
        turn if number.is_multiple_of(10) => turn % 8 * 3,
        _ => mix(3, number) % 8 * 3 + 1 + number % 2,
    };
    let mut layers = Vec::new();
    for layer in 0..LAYERS {
        let members =
            (0..files).filter(|&it| layer_of(it) == layer).map(|it| (name(it), content(it)));
        let path = root.join(format!("layer{layer}{}", ["", ".pak", ".zip"][layer as usize % 3]));
        match layer % 3 {
            0 => {
                for (name, bytes) in members {
                    std::fs::create_dir_all(path.join(&name).with_file_name(""))?;
                    std::fs::write(path.join(name), bytes)?;
                }
            }
            1 => std::fs::write(&path, write_pak(members)?)?,
            _ => std::fs::write(&path, write_zip(members)?)?,
        }
        layers.push(path);
    }
    Ok(layers)
}

/// A name, a factor for its unit, and the least ratios for the large and the small set.
const ROWS: [(&str, f64); 5] = [
    ("Mount, ms", 1e3),
    ("Mount, then the first 1,500 reads, ms", 1e3),
    ("Open, read and close, µs", 1e6),
    ("Miss, µs", 1e6),
    ("Heap after all of these, KiB", 1.0 / 1024.0),
];

/// One value for each of [`ROWS`].
fn measure<F: FileSystem>(layers: &[PathBuf], files: u64) -> Result<[f64; 5]> {
    let requests = |seed, first| -> Result<Vec<(u64, CString)>> {
        let numbers = (0..REQUESTS).map(|index| first + mix(mix(seed, 0), index) % files);
        numbers.map(|number| Ok((number, CString::new(name(number))?))).collect()
    };
    // The timed hits are other names than the first reads, so that no cache is primed for them.
    let (first, hits, misses) = (requests(4, 0)?, requests(5, 0)?, requests(6, files)?);
    let (before, start) = (heap(), Instant::now());
    let system = F::mount(layers)?;
    let mount = start.elapsed().as_secs_f64();
    let pass = |requests: &[(u64, CString)]| -> Result<f64> {
        let start = Instant::now();
        for (number, name) in requests {
            let last = black_box(system.fetch(name)?).and_then(|bytes| bytes.last_chunk().copied());
            ensure!(last == (*number < files).then(|| number.to_le_bytes()), "{name:?} is wrong");
        }
        Ok(start.elapsed().as_secs_f64())
    };
    let (cold, hit, miss) = (pass(&first)?, pass(&hits)?, pass(&misses)?);
    Ok([mount, mount + cold, hit / REQUESTS as f64, miss / REQUESTS as f64, heap() - before])
}

pub fn run() -> Result<Table> {
    let mut table = Table::new("Files | Work | Wayfarer | PhysFS | Ratio");
    for files in [200_000, 2_000] {
        let root = tempfile::tempdir()?;
        let layers = write_layers(root.path(), files)?;
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            rounds.push([measure::<Vfs>(&layers, files)?, measure::<PhysFs>(&layers, files)?]);
        }
        for (row, (what, scale)) in ROWS.into_iter().enumerate() {
            let [ours, theirs] = [0, 1].map(|side| {
                median(&Vec::from_iter(rounds.iter().map(|round| round[side][row] * scale)))
            });
            let cells = [ours, theirs, theirs / ours].map(figure).join(" | ");
            let files = count(files as usize);
            table.row(format_args!("{files} | {what} | {cells}"));
        }
    }
    Ok(table)
}
