//! Which releases can be played, and starting them.

use super::check::Install;
use super::identify;
use super::naming::Naming;
use super::tables::{CHECKSUMS, Form, Variant};
use crate::game::STATE_VERSION;
use crate::resource::{Edition, Resources, Title, Version};
use crate::texts::Translator;
use wayfarer_core::detection::{Folder, Launch, words};
use wayfarer_core::game::{Game, Identity, Resolution};
use wayfarer_core::translation::Translation;
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result};

/// Of the index's checksum, in the name of saves.
const SAVE_NAME_DIGITS: usize = 8;

pub fn version(variant: &Variant) -> Option<Version> {
    match (variant.version, variant.he) {
        (4, 0) => Some(Version::V4),
        (5, 0) => Some(Version::V5),
        (6, 0) => Some(Version::V6),
        _ => None,
    }
}

/// Why a copy cannot be played. One of an unknown platform is taken for DOS.
pub fn refusal(install: &Install, platform: Option<&str>) -> Option<String> {
    let variant = install.variant;
    let platform = platform.or(variant.name.starts_with("Mac").then_some("macintosh"));
    let family = match platform {
        _ if variant.he > 0 => "Humongous' games".into(),
        _ if version(variant).is_none() => format!("games of SCUMM version {}", variant.version),
        Some(other) if other != "pc" => {
            format!("{} editions of SCUMM games", words::platform_name(other))
        }
        _ if install.name.form() != Form::Index || variant.is("pak") => {
            "SCUMM games that are packed into one file".into()
        }
        _ => return None,
    };
    Some(format!(
        "Wayfarer identifies {family} but does not play them. ScummVM does: https://www.scummvm.org"
    ))
}

fn resources(install: &Install, vfs: &Vfs) -> Result<Resources> {
    let title = match install.variant.gameid {
        _ if install.is_fan_made => Title::Fan,
        "pass" => Title::Passport,
        "loom" => Title::Loom,
        "monkey" => Title::Monkey,
        "monkey2" => Title::Monkey2,
        "atlantis" => Title::Atlantis,
        "tentacle" => Title::Tentacle,
        "samnmax" => Title::SamAndMax,
        _ => Title::Fan,
    };
    let version =
        version(install.variant).ok_or_else(|| Error::unsupported("it cannot be played"))?;
    let home = install.file.rsplit_once('/').map_or(vfs.clone(), |(annex, _)| vfs.subfolder(annex));
    let naming = Naming::new(install.name, install.variant);
    Resources::open(home, Edition { version, title }, &|part| naming.file(part))
}

/// The data of the first playable game in a folder, if there is one.
pub fn open(vfs: &Vfs) -> Option<Result<Resources>> {
    let found = identify::installs(&Folder::new(vfs), &CHECKSUMS);
    let (_, install) = found.into_iter().find(|(game, _)| game.is_playable())?;
    Some(resources(&install, vfs))
}

pub fn start(install: &Install, launch: Launch) -> Result<Box<dyn Game>> {
    let game = launch.candidate;
    // A hint may have filled in the platform.
    if let Some(refusal) = refusal(install, game.platform.as_deref()) {
        return Err(Error::unsupported(format!(
            "{} cannot be played.\n{refusal}",
            game.description()
        )));
    }
    let mut data = resources(install, &launch.vfs).map_err(|error| error.within(&game.title))?;
    data.require_start(install.is_demo).map_err(|error| error.within(&game.title))?;
    data.translator = Translation::find(&launch.vfs)?.map(Translator::new);

    let mut identity = Identity::new(super::ENGINE, &game.gameid, &game.title, STATE_VERSION);
    let family = if install.is_fan_made { "scumm-fan" } else { &game.gameid };
    let checksum = game.files.first().and_then(|index| index.md5.as_ref()?.get(..SAVE_NAME_DIGITS));
    identity.save_name = format!("{family}-{}", checksum.unwrap_or_default());
    identity.screen = Resolution::CLASSIC;
    identity.wants_replies = true;
    crate::game::start(data, identity, launch.seed, launch.settings)
}
