//! A built game in memory, and as one file.

use std::collections::BTreeMap;
use std::path::Path;
use wayfarer_core::vfs::{Archive, Xarc, write_pak};
use wayfarer_core::{Error, Result, saves};
use wayfarer_stark::format::xrc::{Resource, Xrc};

/// The file that tells detection what a built game is.
pub const DESCRIPTION: &str = wayfarer_engine::factory::built::NAME;

/// A game's files, by their path with `/` between folders.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Built {
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Built {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    /// The resource tree of a Stark archive, such as `45/00/00.xarc`.
    pub fn tree(&self, archive: &str) -> Result<Resource> {
        let (xarc, member) = self.archive(archive)?;
        Ok(Xrc::read(&xarc.members[member].data)?.root)
    }

    /// Changes that tree, for a test that needs data which no source gives.
    pub fn edit_tree(&mut self, archive: &str, edit: impl FnOnce(&mut Resource)) -> Result<()> {
        let (mut xarc, member) = self.archive(archive)?;
        let mut root = Xrc::read(&xarc.members[member].data)?.root;
        edit(&mut root);
        xarc.members[member].data = root.write()?;
        self.add(archive, xarc.to_bytes()?);
        Ok(())
    }

    fn archive(&self, path: &str) -> Result<(Xarc, usize)> {
        let missing = || Error::not_found(format!("the game has no tree in {path}"));
        let xarc = Xarc::parse(self.files.get(path).ok_or_else(missing)?)?;
        let tree = xarc.members.iter().position(|it| it.name.ends_with(b".xrc"));
        Ok((xarc, tree.ok_or_else(missing)?))
    }

    /// The game as one PAK. Each translation is a PAK inside it, as names are limited to 55 bytes.
    pub fn to_pak(&self) -> Result<Vec<u8>> {
        let (mut plain, mut translations) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (path, bytes) in &self.files {
            match path.strip_prefix("lang/").and_then(|rest| rest.split_once('/')) {
                Some((language, rest)) => {
                    translations.entry(language).or_default().push((rest, bytes))
                }
                None => plain.push((path.clone(), bytes)),
            }
        }
        let nested = translations
            .into_iter()
            .map(|(language, files)| Ok((format!("lang/{language}/pak01.pak"), write_pak(files)?)))
            .collect::<Result<Vec<_>>>()?;
        write_pak(plain.into_iter().chain(nested.iter().map(|(path, pak)| (path.clone(), pak))))
    }

    /// Writes the game as one file, which may only replace an earlier build.
    pub fn write_pak(&self, path: &Path) -> Result<()> {
        let is_a_build = |pak: Archive| pak.find(DESCRIPTION).is_some();
        if path.exists() && !Archive::open_path(path).is_ok_and(is_a_build) {
            let message = "this exists and is not a built game; choose another name";
            return Err(Error::invalid(message).within(path.display()));
        }
        saves::write(path, &self.to_pak()?)
    }
}

impl std::fmt::Debug for Built {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let hashed = |(path, bytes): (_, &Vec<u8>)| (path, wayfarer_core::hash::of_bytes(bytes));
        f.debug_map().entries(self.files.iter().map(hashed)).finish()
    }
}
