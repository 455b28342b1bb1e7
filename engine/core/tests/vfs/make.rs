//! Small containers and folders for the tests.

use std::path::{Path, PathBuf};
use wayfarer_core::bytes::Writer;
use wayfarer_core::vfs::{Archive, File, GameLayers, State, Vfs, write_pak, write_zip};

pub type Files<'a> = &'a [(&'a str, &'a str)];

/// A temporary folder.
pub struct Tree(tempfile::TempDir);

impl Tree {
    pub fn new(files: Files) -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| tree.put(name, text));
        tree
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn game(&self, name: &str, layers: &GameLayers) -> Vfs {
        Vfs::game(&self.path(name), layers).unwrap()
    }

    /// A label without the temporary folder's own path.
    pub fn short(&self, label: &str) -> String {
        label.replace(&*self.path("").to_string_lossy(), "").replace('\\', "/")
    }

    pub fn mounted(&self, vfs: &Vfs) -> Vec<String> {
        let mounted = vfs.plan().iter().filter(|step| step.state == State::Mounted);
        mounted.map(|step| self.short(&step.label)).collect()
    }
}

pub fn speaking(language: &str) -> GameLayers {
    GameLayers { language: Some(language.into()), mods: true, ..GameLayers::default() }
}

pub fn text(vfs: &Vfs, name: &str) -> String {
    String::from_utf8(vfs.read(name).unwrap()).unwrap()
}

pub fn open(name: &str, bytes: Vec<u8>) -> wayfarer_core::Result<Archive> {
    Archive::open(File::from_bytes(name, bytes))
}

pub fn data(name: &str) -> PathBuf {
    Path::new(option_env!("WAYFARER_TEST_DATA").unwrap_or_default()).join("vfs").join(name)
}

pub fn pak(files: Files) -> Vec<u8> {
    write_pak(files.iter().copied()).unwrap()
}

pub fn zip(files: Files) -> Vec<u8> {
    write_zip(files.iter().copied()).unwrap()
}

/// A ZIP of one member `x`, whose packed bytes are said to unpack to `size` bytes.
pub fn packed_zip(method: u16, packed: &[u8], size: u32, crc: u32) -> Vec<u8> {
    let mut zip = write_zip([("x", packed)]).unwrap();
    let central = 31 + packed.len();
    zip[central + 10..][..2].copy_from_slice(&method.to_le_bytes());
    poke(&mut zip, central + 16, crc);
    poke(&mut zip, central + 24, size);
    zip
}

pub fn poke(bytes: &mut [u8], offset: usize, word: u32) {
    bytes[offset..][..4].copy_from_slice(&word.to_le_bytes());
}

pub fn bsp(files: Files) -> Vec<u8> {
    let (mut map, pakfile) = (b"VBSP\x14".to_vec(), zip(files));
    map.resize(1036, 0);
    poke(&mut map, 648, 1036);
    poke(&mut map, 652, pakfile.len() as u32);
    [map, pakfile].concat()
}

pub fn vpk(files: Files) -> Vec<u8> {
    let (index, data) = split_vpk(files, 0x7fff);
    [index, data].concat()
}

/// A version 1 index and its one chunk. The first byte of each file is preloaded.
pub fn split_vpk(files: &[(&str, impl AsRef<[u8]>)], chunk: u16) -> (Vec<u8>, Vec<u8>) {
    let (mut tree, mut data) = (Writer::default(), Vec::new());
    for (name, text) in files {
        let text = text.as_ref();
        let (folder, file) = name.rsplit_once('/').unwrap_or((" ", name));
        let (base, extension) = file.rsplit_once('.').unwrap_or((file, " "));
        let (preload, rest) = text.split_at(text.len().min(1));
        tree.bytes(format!("{extension}\0{folder}\0{base}\0").as_bytes());
        tree.u32(crc32fast::hash(text)).u16(preload.len() as u16).u16(chunk);
        tree.u32(data.len() as u32).u32(rest.len() as u32).u16(0xffff).bytes(preload).u16(0);
        data.extend(rest);
    }
    let mut index = Writer::default();
    index.u32(0x55aa_1234).u32(1).str32(&tree.u8(0).0);
    (index.0, data)
}

const CLUSTER: usize = 8;
/// The clusters and extents of every GCF made here.
const COUNT: u32 = 64;
/// Where the first extent's link to the next lies, and the first cluster's.
pub const GCF_NEXT_EXTENT: usize = 44 + 32 + 16;
pub const GCF_NEXT_CLUSTER: usize = 44 + 32 + 28 * COUNT as usize + 16;
/// Where the manifest's first node lies.
pub const GCF_NODES: usize = GCF_NEXT_CLUSTER + 4 * COUNT as usize + 56;

/// A format 6 GCF of depot 7 with one extent per file, tiny clusters and no checksums.
pub fn gcf(files: Files) -> Vec<u8> {
    let mut nodes = vec![[0, 0, u32::MAX, 0, u32::MAX, 0, 0]];
    let (mut names, mut node_map) = (vec![0], vec![COUNT]);
    let (mut extents, mut successors, mut data) = (Vec::new(), Vec::new(), Vec::new());
    for (name, text) in files {
        let mut parent = 0;
        for part in name.split('/') {
            nodes.push([names.len() as u32, 0, u32::MAX, 0, parent, 0, 0]);
            names.extend(part.bytes().chain([0]));
            node_map.push(COUNT);
            parent = nodes.len() as u32 - 1;
        }
        let (size, first) = (text.len() as u32, successors.len() as u32);
        nodes[parent as usize][1..4].copy_from_slice(&[size, 0, 0x4000]);
        node_map[parent as usize] = extents.len() as u32;
        extents.push([0x8001, 0, size, first, COUNT, COUNT, parent]);
        successors.extend((first + 1..first + size.div_ceil(CLUSTER as u32)).chain([0xffff]));
        data.extend(text.bytes());
        data.resize(successors.len() * CLUSTER, 0);
    }
    extents.resize(COUNT as usize, [0; 7]);
    successors.resize(COUNT as usize, 0xffff);
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let (node_count, name_bytes) = (nodes.len() as u32, names.len() as u32);
    let tables = [
        words(&[1, 1, 6, 7, 0, 0, 0, 0, CLUSTER as u32, COUNT, 0]),
        words(&[COUNT, 0, 0, 0, 0, 0, 0, 0]),
        words(extents.as_flattened()),
        words(&[COUNT, 0, 0, 0]),
        words(&successors),
        words(&[4, 7, 0, node_count, 0, 32768, 0, name_bytes, 0, 0, 0, 0, 0, 0]),
        words(nodes.as_flattened()),
        names,
        vec![0; 4 * nodes.len()],
        words(&[1, 0]),
        words(&node_map),
        words(&[1, 16, 0x1489_3721, 1, 0, 0]),
    ]
    .concat();
    let data_header = words(&[0, COUNT, CLUSTER as u32, tables.len() as u32 + 24, 0, 0]);
    [tables, data_header, data].concat()
}

pub fn gameinfo(lines: &str) -> String {
    format!("GameInfo {{ FileSystem {{ SteamAppId 7 SearchPaths {{\n{lines}\n}} }} }}")
}
