//! A game's folder, together with the subfolders over which Macintosh releases spread their files.

use std::sync::Arc;
use wayfarer_core::detection::{Folder, Item};

pub struct Home<'a> {
    pub folder: &'a Folder<'a>,
    /// The folder itself comes first.
    places: Vec<String>,
}

/// Whether what is in a subfolder of this name counts as its parent's.
pub fn is_annex(name: &str) -> bool {
    name.strip_suffix('/').is_some_and(|name| {
        name.starts_with("rooms ") || matches!(name, "contents" | "macos" | "resources")
    })
}

impl<'a> Home<'a> {
    pub fn new(folder: &'a Folder<'a>) -> Self {
        let annexes = |place: &String| -> Vec<String> {
            let items = folder.list(place);
            items.iter().filter(|it| is_annex(&it.key)).map(|it| it.full_key()).collect()
        };
        let near = annexes(&String::new());
        let far = near.iter().flat_map(annexes).collect();
        Self { folder, places: [vec![String::new()], near, far].concat() }
    }

    /// Of several with one name, the nearest.
    pub fn items(&self) -> Vec<Arc<Item>> {
        let mut items: Vec<_> =
            self.places.iter().flat_map(|place| self.folder.list(place).to_vec()).collect();
        items.sort_by(|a, b| a.key.cmp(&b.key));
        items.dedup_by(|a, b| a.key == b.key);
        items
    }

    /// The file of this name, or its MacBinary copy.
    pub fn find(&self, name: &str) -> Option<Arc<Item>> {
        let folder = self.folder;
        let find = |name: &str| self.places.iter().find_map(|place| folder.find_in(place, name));
        find(name).or_else(|| find(&format!("{name}.bin")))
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The language that a translation's own files give away.
    pub fn language(&self, gameid: &str) -> Option<&'static str> {
        if self.has("chinese_gb16x12.fnt") || self.has("video/chinese_gb16x12.fnt") {
            return Some("cn");
        }
        let (name, places, sizes): (_, &[&str], _) = match gameid {
            "comi" => ("language.tab", &["", "resource/"], CURSE_TEXTS),
            "dig" => ("language.bnd", &["", "resource/", "dig/", "video/"], DIG_TEXTS),
            _ => return self.has("korean.trs").then_some("ko"),
        };
        let texts = places.iter().find_map(|place| self.find(&format!("{place}{name}")))?;
        let size = self.folder.size(&texts)?;
        sizes.iter().find(|(own, _)| *own == size).map(|(_, language)| *language)
    }
}

const CURSE_TEXTS: &[(u64, &str)] = &[
    (439_080, "en"),
    (322_602, "tw"),
    (493_252, "de"),
    (461_746, "fr"),
    (443_439, "it"),
    (398_613, "ko"),
    (440_586, "br"),
    (454_457, "ru"),
    (394_083, "ru"),
    (449_787, "es"),
];

const DIG_TEXTS: &[(u64, &str)] = &[
    (248_627, "de"),
    (257_460, "fr"),
    (231_402, "it"),
    (228_772, "br"),
    (229_884, "es"),
    (223_107, "ja"),
    (180_730, "tw"),
];
