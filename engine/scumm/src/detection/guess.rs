//! The variants that a file with a known name and an unknown checksum may belong to.

use super::header::{self, Header};
use super::home::Home;
use super::tables::{ANY, Name, VARIANTS, Variant};

/// The variants that use a name, on this platform if it is known.
pub fn variants(name: &Name, platform: &str) -> Vec<&'static Variant> {
    let fits = |variant: &&Variant| {
        variant.gameid == name.gameid
            && (name.variant == ANY || name.variant == variant.name)
            && (platform.is_empty() || variant.platform.is_empty() || platform == variant.platform)
            && variant.name != "Steam"
            && !variant.is("pak")
    };
    VARIANTS.iter().filter(fits).collect()
}

/// Whether an index and the rooms beside it agree with a variant. The early games all call their
/// index `00.LFL` or `000.LFL`, and differ in which rooms they have.
pub fn agrees(home: &Home, name: &Name, index: &[u8], header: Header, variant: &Variant) -> bool {
    let has = |room: u16| home.has(&format!("{room:02}.lfl"));
    let (gameid, version) = (variant.gameid, variant.version);
    let is_first_two = || name.file == "00.MAN" || has(58) == (gameid == "zak");
    match header {
        Header::V1 => version == 1 && variant.platform != "nes" && is_first_two(),
        Header::Extracted("c64") => {
            (variant.platform == "c64" || (gameid, version) == ("zak", 1)) && is_first_two()
        }
        Header::Extracted(platform) => variant.platform == platform,
        Header::OldBundle if matches!(version, 2 | 3) && !variant.is("256") => match gameid {
            "indy3" => has(84) && has(98),
            "loom" => !has(98) && has(84) != has(86),
            _ => is_first_two() && !has(84) && !has(86) && !has(98),
        },
        Header::Small if version == 3 && variant.is("256") => match gameid {
            "indy3" => !has(5),
            "loom" => !has(93) && !has(48) && (!has(98) || variant.platform == "pce"),
            _ => !has(93) && !has(60),
        },
        Header::V4 if version == 4 => {
            gameid == "monkey" || (!home.has("disk02.lec") && has(903) == (gameid == "loom"))
        }
        Header::Blocks { key } if version >= 5 && variant.key == key => {
            variant.he > 0 || header::allows(index, key, version)
        }
        _ => false,
    }
}
