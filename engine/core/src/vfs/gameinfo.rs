//! What a `gameinfo.txt` says about where files are.

use super::keyvalues::{self, Dialect, Pair, Platform};
use super::name::display;
use crate::{Error, Result, limits};

/// The `FileSystem` block of a `gameinfo.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gameinfo {
    pub app_id: Option<u32>,
    pub additional_content_ids: Vec<u32>,
    pub search_paths: Vec<SearchPath>,
    pub warnings: Vec<String>,
}

/// One line of `SearchPaths`, as written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchPath {
    pub key: Vec<u8>,
    pub value: Vec<u8>,
    /// False if its conditional is.
    pub enabled: bool,
}

impl SearchPath {
    /// Whether this path ID is among those that the key joins with `+`.
    pub fn has_id(&self, id: &str) -> bool {
        self.key
            .split(|&byte| byte == b'+')
            .any(|it| it.trim_ascii().eq_ignore_ascii_case(id.as_bytes()))
    }
}

impl Gameinfo {
    pub fn parse(bytes: &[u8], platform: Platform) -> Result<Self> {
        let (top, mut warnings) = keyvalues::parse(bytes, Dialect { platform, escapes: false })?;
        let lacks = |block| Error::invalid(format!("it has no `{block}` block"));
        let system = top.block("FileSystem").ok_or_else(|| lacks("FileSystem"))?;
        let paths = system.block("SearchPaths").ok_or_else(|| lacks("FileSystem/SearchPaths"))?;
        limits::SEARCH_PATHS.check(paths.0.len())?;
        let line = |pair: &Pair| {
            let value = pair.text()?.into();
            Some(SearchPath { key: pair.key.clone(), value, enabled: pair.enabled })
        };
        let mut ids = |key| {
            let mut ids = Vec::new();
            for (pair, text) in system.pairs().filter_map(|pair| Some((pair, pair.text()?))) {
                match number(text) {
                    _ if !pair.is(key) => {}
                    Some(id) => ids.push(id),
                    None => warnings.push(
                        pair.fault(format!("is `{}`, not a number", display(text))).to_string(),
                    ),
                }
            }
            ids
        };
        let (app_id, additional_content_ids) =
            (ids("SteamAppId").first().copied(), ids("AdditionalContentId"));
        limits::SEARCH_PATHS.check(additional_content_ids.len())?;
        let search_paths = paths.0.iter().filter_map(line).collect();
        Ok(Self { app_id, additional_content_ids, search_paths, warnings })
    }
}

pub(super) fn number(text: &[u8]) -> Option<u32> {
    std::str::from_utf8(text).ok()?.trim().parse().ok()
}
