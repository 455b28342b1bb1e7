//! What `wayfarer vfs` looks into: a game with its layers, or one archive.

use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use wayfarer_core::game::Settings;
use wayfarer_core::vfs::keyvalues::Platform;
use wayfarer_core::vfs::{
    Archive, Depots, Format, Found, GameLayers, Language, Role, SearchOptions, Vfs, inside_archive,
    name,
};
use wayfarer_engine::factory::{self, Hints};

const GAMEINFO: &str = "For a gameinfo.txt";

#[derive(clap::Args)]
pub struct Target {
    /// A game's folder, a bundled game's id, a gameinfo.txt, or a PAK, VPK, ZIP, ISO, BSP, GCF, NCF, XARC or SRF file
    #[arg(value_name = "TARGET")]
    path: PathBuf,
    /// Mount the layers of this language (a code or a name: de, german)
    #[arg(long, value_name = "LANGUAGE")]
    language: Option<String>,
    /// Put this map on top: a BSP or pak on disk or in the game, or a location such as 45/00
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,
    /// Leave out what is in mods/
    #[arg(long)]
    no_mods: bool,
    /// The list of each app's depots [default: a depots.txt beside the gameinfo.txt]
    #[arg(long, value_name = "FILE", help_heading = GAMEINFO)]
    depots: Option<PathBuf>,
    /// One more depot of an app; repeat it in search order
    #[arg(long, value_name = "APP=PATH", value_parser = app_path, help_heading = GAMEINFO)]
    depot: Vec<(u32, PathBuf)>,
    /// The folder that |appid_APP| stands for
    #[arg(long, value_name = "APP=DIR", value_parser = app_path, help_heading = GAMEINFO)]
    install: Vec<(u32, PathBuf)>,
    /// A Steam library, in which to find apps that are not listed
    #[arg(long, value_name = "DIR", help_heading = GAMEINFO)]
    library: Option<PathBuf>,
    /// Where bare paths count from [default: the folder above the gameinfo.txt's]
    #[arg(long, value_name = "DIR", help_heading = GAMEINFO)]
    base: Option<PathBuf>,
    /// Search the lines with this key, such as mod or platform [default: game]
    #[arg(long, value_name = "ID", help_heading = GAMEINFO)]
    path_id: Option<String>,
    /// Search game_lv lines too
    #[arg(long, help_heading = GAMEINFO)]
    low_violence: bool,
    /// Search game_hd lines too
    #[arg(long, help_heading = GAMEINFO)]
    hd: bool,
    /// The system that conditionals test for
    #[arg(long, value_enum, ignore_case = true, default_value = "windows", help_heading = GAMEINFO)]
    platform: System,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum System {
    Windows,
    Linux,
    #[value(aliases = ["mac", "osx", "macintosh"])]
    Macos,
}

fn app_path(text: &str) -> Result<(u32, PathBuf)> {
    let (app, path) = text.split_once('=').context("write it as APP=PATH, such as 440=tf.gcf")?;
    Ok((app.trim().parse().context("an app is a number")?, path.into()))
}

impl Target {
    pub fn mount(&self) -> Result<Vfs> {
        let vfs = self.mount_in(self.language.as_deref().map(Language::parse).transpose()?)?;
        let Some(map) = &self.map else { return Ok(vfs) };
        if map.is_file() {
            return Ok(vfs.with_map_archive(Archive::open_path(map)?));
        }
        let typed = map.as_os_str().as_encoded_bytes();
        let usual = [typed.into(), [b"maps/", typed].concat(), [b"maps/", typed, b".bsp"].concat()];
        let location = location_pak(&[typed, b"/"].concat());
        match usual.into_iter().chain(location.clone()).find(|name| vfs.exists(name)) {
            Some(name) => Ok(vfs.with_map(name)?),
            // Most locations have no pak.
            None if location.is_some() && vfs.has_folder(typed) => Ok(vfs),
            None => bail!("there is no map {} on disk or in the game", map.display()),
        }
    }

    fn mount_in(&self, language: Option<Language>) -> Result<Vfs> {
        let layers = GameLayers {
            language: language.map(|language| language.name().into()),
            mods: !self.no_mods,
            search: self.search_options()?,
            ..GameLayers::default()
        };
        let path = wayfarer_shell::locate::files(&self.path)?;
        if path.is_dir()
            || inside_archive(&path).is_some()
            || name::ends_with(path.as_os_str().as_encoded_bytes(), ".txt")
        {
            return Ok(Vfs::game(&path, &layers)?);
        }
        // An archive is shown as it is stored, unless it is a whole game.
        let archive = Archive::open_path(&path)?;
        if matches!(archive.format(), Format::Pak | Format::Vpk | Format::Zip | Format::Iso)
            && (language.is_some() || is_game(&archive))
        {
            return Ok(Vfs::game(&path, &layers)?);
        }
        Ok(archive.into())
    }

    fn search_options(&self) -> Result<SearchOptions> {
        let mut depots = self.depots.as_deref().map(Depots::read).transpose()?.unwrap_or_default();
        self.depot.iter().for_each(|(app, path)| depots.add(*app, path));
        for (app, folder) in &self.install {
            depots.set_install(*app, existing_folder(folder)?);
        }
        if let Some(library) = &self.library {
            depots.set_library(existing_folder(library)?);
        }
        let base = self.base.as_deref().map(existing_folder).transpose()?;
        Ok(SearchOptions {
            depots,
            base: base.map(std::path::absolute).transpose()?,
            path_id: self.path_id.clone(),
            low_violence: self.low_violence,
            hd: self.hd,
            platform: match self.platform {
                System::Windows => Platform::Windows,
                System::Linux => Platform::Linux,
                System::Macos => Platform::MacOs,
            },
        })
    }

    /// A Stark location asks for its own files with its pak on top, so unless another map is
    /// given, a name in a location's folder is looked up that way.
    pub fn with_own_map(&self, game: Vfs, name: &[u8]) -> Result<Vfs> {
        match location_pak(name) {
            Some(pak) if self.map.is_none() && is_stark(&game) => Ok(game.with_map(pak)?),
            _ => Ok(game),
        }
    }

    /// Where else the name is, in layers that these options do not mount.
    pub fn hints(&self, game: &Vfs, name: &[u8]) -> Result<Vec<String>> {
        let mut hints = Vec::new();
        let mounted = game.which(name);
        let others = |vfs: Vfs, role| {
            let mut copies = vfs.which(name);
            copies.retain(|it| {
                it.role == role && mounted.iter().all(|own| own.layer() != it.layer())
            });
            copies.first().map(|found| found.location())
        };
        for language in game.languages() {
            if let Some(copy) =
                self.mount_in(Some(language)).ok().and_then(|it| others(it, Role::Language))
            {
                hints.push(format!("{copy} counts only with --language {}", language.name()));
            }
        }
        if is_stark(game) {
            for location in locations(game) {
                let with_pak = location_pak(&location).and_then(|pak| game.with_map(pak).ok());
                if let Some(copy) = with_pak.and_then(|it| others(it, Role::Map)) {
                    let location = name::display(&location[..location.len() - 1]);
                    hints.push(format!(
                        "{copy} wins for what location {location} asks for (--map {location})"
                    ));
                }
            }
            hints.extend(namesake(game, name));
            hints.extend(replacement(game, name));
        }
        hints.extend(self.unused(game, name));
        Ok(hints)
    }

    /// Why the game does not use the mods' files that have this name, or seem meant to have it.
    fn unused(&self, layers: &Vfs, name: &[u8]) -> Vec<String> {
        let stem = |path: &[u8]| {
            let file = path.rsplit(|byte| b"/\\:".contains(byte)).next().unwrap_or(path);
            file.split(|&byte| byte == b'.').next().unwrap_or(file).to_ascii_lowercase()
        };
        let is_asked = |found: &Found| {
            found.name.eq_ignore_ascii_case(name)
                || (stem(&found.name) == stem(name) && !layers.which(name).iter().any(is_mod))
        };
        if !layers.mod_files().iter().any(is_asked) {
            return Vec::new();
        }
        let mut hints = Hints::default();
        hints.language.clone_from(&self.language);
        // Layers that hold no game ask for nothing.
        let Ok(game) = factory::create(&self.path, &hints, 1, Settings::default()) else {
            return Vec::new();
        };
        game.demand().unused_files(is_asked).iter().map(ToString::to_string).collect()
    }
}

fn is_mod(found: &Found) -> bool {
    found.role == Role::Mod
}

fn existing_folder(path: &Path) -> Result<&Path> {
    anyhow::ensure!(path.is_dir(), "{} is not a folder", path.display());
    Ok(path)
}

/// Whether one of the files that mark a game lies at the root, or in a ZIP one folder down.
fn is_game(archive: &Archive) -> bool {
    let most_parts = if matches!(archive.format(), Format::Zip | Format::Iso) { 2 } else { 1 };
    archive.members().filter_map(|member| name::key(member.name()).ok()).any(|key| {
        let mut parts = key.rsplit(|&byte| byte == b'/');
        matches!(parts.next(), Some(b"wayfarer.toml" | b"x.xarc" | b"gameinfo.txt"))
            && parts.count() < most_parts
    })
}

fn is_stark(game: &Vfs) -> bool {
    game.exists("x.xarc")
}

fn is_index(part: &[u8]) -> bool {
    part.len() >= 2 && part.iter().all(u8::is_ascii_hexdigit)
}

/// `LL/PP/PP.pak`, for a name that begins with `LL/PP/`.
fn location_pak(name: &[u8]) -> Option<Vec<u8>> {
    let key = name::key(&[name, b"x"].concat()).ok()?.into_owned();
    match key.split(|&byte| byte == b'/').collect::<Vec<_>>()[..] {
        [level, place, _, ..] if is_index(level) && is_index(place) => {
            Some([level, b"/", place, b"/", place, b".pak"].concat())
        }
        _ => None,
    }
}

/// Every `LL/PP/` of a Stark game.
fn locations(game: &Vfs) -> Vec<Vec<u8>> {
    let numbered = |folder: &[u8]| -> Vec<Vec<u8>> {
        let entries = game.list(folder).into_iter().filter(|it| it.is_folder && is_index(&it.name));
        entries.map(|entry| [folder, &entry.name, b"/"].concat()).collect()
    };
    numbered(b"").iter().flat_map(|level| numbered(level)).collect()
}

/// A member of the folder's own archive that has this file's name.
fn namesake(game: &Vfs, name: &[u8]) -> Option<String> {
    let key = name::key(name).ok()?;
    let mut parts: Vec<&[u8]> = key.split(|&byte| byte == b'/').collect();
    let file = parts.pop()?;
    parts.pop_if(|last| *last == b"xarc");
    let archive = [&parts.join(&b'/')[..], b"/", parts.last()?, b".xarc"].concat();
    game.open_archive(&archive).ok()??.find(file)?;
    let (archive, file) = (name::display(&archive), name::display(file));
    Some(format!("{archive} has a member {file}, which a mod replaces with {archive}/{file}"))
}

/// A few kinds of file have a stand-in of another name.
fn replacement(game: &Vfs, name: &[u8]) -> Option<String> {
    let key = name::key(name).ok()?;
    let path = name::display(&key).replace(".xarc:", ".xarc/");
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", &path));
    let (stem, extension) = file.rsplit_once('.')?;
    let is_own = |part: &&str| !part.is_empty() && *part != "xarc" && !part.ends_with(".xarc");
    let home: String = folder.split('/').filter(is_own).map(|part| format!("{part}/")).collect();
    let extracted = |ending| folder.ends_with(".xarc").then(|| format!("{folder}/{stem}.{ending}"));
    let stand_ins = match extension {
        "xmg" => [format!("{home}xarc/{stem}.png")].into_iter().chain(extracted("png")).collect(),
        "xrc" => vec![extracted("txt")?],
        "iss" | "isn" | "ssn" | "sn" | "ovs" => vec![format!("{folder}/{stem}.wav")],
        "sss" => vec![format!("{home}xarc/{stem}.bik"), format!("{home}xarc/{stem}.smk")],
        "tm" => vec![format!("{stem}.tm.zip")],
        _ => return None,
    };
    Some(match stand_ins.iter().find_map(|name| game.find(name)) {
        Some(found) => format!("the game shows {} in its place", found.location()),
        None => format!("a mod replaces it with a file named {}", stand_ins.join(" or ")),
    })
}
