//! Every limit on the size, count and nesting of input. Each is well above any real game.

use crate::{Error, Result};

/// One limit, with the words that a refusal uses for it.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub what: &'static str,
    pub most: u64,
}

impl Limit {
    /// Refuses an amount that is past the limit.
    pub fn check(self, amount: impl TryInto<u64>) -> Result<()> {
        let (Self { what, most }, amount) = (self, amount.try_into().unwrap_or(u64::MAX));
        if amount > most {
            return Err(Error::limit(format!("{what}: {amount} is past the limit of {most}")));
        }
        Ok(())
    }
}

macro_rules! limits {
    ($($name:ident = $most:expr, $what:literal;)*) => {
        $(pub const $name: Limit = Limit { what: $what, most: $most };)*
        /// All limits, for the manual's table.
        pub const ALL: &[Limit] = &[$($name),*];
    };
}

limits! {
    FILE_BYTES = 1 << 30, "bytes in a file that is read whole";
    TYPED_FILE_BYTES = 64 << 20, "bytes in a text file";
    DESCRIPTION_BYTES = 64 << 10, "bytes in a built game's description";
    TEXT_NESTING = 64, "levels of nesting in a text file";
    ARCHIVE_MEMBERS = 4 << 20, "members in an archive";
    ARCHIVE_NESTING = 8, "archives inside one another";
    PACKING_RATIO = 100, "times that a member over 96 MiB grows when unpacked";
    SEARCH_PATHS = 1024, "search paths, depots or mods of a game";
    KEYVALUES_NESTING = 100, "levels of nesting in a KeyValues file";
    KEYVALUES_TOKEN = 4095, "bytes in a token of a KeyValues file";
    FOLDER_DEPTH = 64, "folders inside one another";
    NAME_BYTES = 4096, "bytes in a file's name";
    PICTURE_SIDE = 16384, "pixels along a side of a picture";
    PICTURE_PIXELS = 64 << 20, "pixels in a picture";
    VIDEO_PIXELS = 16 << 20, "pixels in a video frame";
    VIDEO_FRAMES = 1 << 20, "frames in a video or animation";
    VIDEO_TRACKS = 256, "sound tracks in a video";
    VIDEO_SOUND_SAMPLES = 16 << 20, "samples of sound beside one video frame";
    SOUND_SAMPLES = 1 << 28, "samples in a sound";
    TRACK_SAMPLES = 1 << 30, "samples in a track that is played from its file";
    HEARD_SAMPLES = 1 << 26, "samples between the steps `listen` and `wav`";
    MODEL_BONES = 1024, "bones in a model";
    MODEL_VERTICES = 1 << 20, "vertices in a model";
    TREE_DEPTH = 64, "levels of nesting in a resource tree or chunk file";
    TREE_NODES = 1 << 20, "resources in a tree";
    SCRIPT_CALLS = 4096, "script calls inside one another";
    FLOOR_FACES = 16384, "faces in a floor";
    FLOOR_POINTS = 2000, "points in the source of a floor";
    POLYGON_VERTICES = 8192, "vertices in a pathfinding scene";
    QUIZ_PIXELS = 1 << 20, "pixels in a picture of a quiz";
    QUIZ_STRIPS = 256, "picture strips in a quiz animation";
    SCI_MAP_BYTES = 1 << 20, "bytes in the resource map of an SCI game";
    SCI_RESOURCE_BYTES = 16 << 20, "bytes in an SCI resource";
    SCI_SCRIPT_BYTES = 65535, "bytes in an SCI script";
    SCI_VIEW_PIXELS = 8 << 20, "pixels in all cels of an SCI view";
    SCI_CALLS = 8192, "calls inside one another in an SCI game";
    SCI_STACK_VALUES = 32768, "values on the stack of an SCI game";
    SCI_HEAP_BYTES = 64 << 20, "bytes that the scripts of an SCI game have in use";
    SAVE_BYTES = 64 << 20, "bytes in a save";
}

#[test]
fn the_manual_states_every_limit() {
    let row = |limit: &Limit| {
        let digits = limit.most.to_string();
        let groups = digits.as_bytes().rchunks(3).rev().map(|it| String::from_utf8_lossy(it));
        format!("| {} | {} |\n", Vec::from_iter(groups).join(","), limit.what)
    };
    let table: String = ALL.iter().map(row).collect();
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/robustness.md"));
    assert!(manual.unwrap().contains(&table), "the table should be:\n{table}");
}
