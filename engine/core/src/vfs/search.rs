//! Expands the lines of a `gameinfo.txt` into layers.

use super::depots::{self, Depot, Depots};
use super::format::vpk;
use super::gameinfo::{Gameinfo, SearchPath, number};
use super::keyvalues::Platform;
use super::language::Twin;
use super::place::{Found, Place};
use super::plan::{Planner, Role, State};
use super::site::{Site, is_absolute};
use super::{Language, Vfs, name};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// How the lines of a `gameinfo.txt` are read. Build one with `..SearchOptions::default()`.
#[derive(Clone, Debug, Default)]
pub struct SearchOptions {
    /// A `depots.txt` beside the `gameinfo.txt` serves the apps that are not here.
    pub depots: Depots,
    /// Where bare paths count from, if not the folder above that of the `gameinfo.txt`.
    pub base: Option<PathBuf>,
    /// The path ID whose lines are searched, if not `game`.
    pub path_id: Option<String>,
    /// `game_lv` lines count as `game`.
    pub low_violence: bool,
    /// `game_hd` lines count as `game`.
    pub hd: bool,
    pub platform: Platform,
}

impl SearchOptions {
    pub(super) fn is_for_game(&self) -> bool {
        self.path_id.as_ref().is_none_or(|id| id.eq_ignore_ascii_case("game"))
    }
}

/// What a wildcard finds when an add-on has been unpacked without its own folder.
const CONTENT_FOLDERS: [&str; 6] = ["materials", "maps", "models", "resource", "scripts", "sound"];

/// Where a line's path counts from.
#[derive(Clone, Copy)]
enum Origin {
    Gameinfo,
    AllDepots,
    Bare,
    App(u32),
}

/// A depot that has been looked for.
struct OpenDepot {
    root: Place,
    role: Role,
}

struct Search<'a> {
    plan: Planner,
    info: &'a Gameinfo,
    folder: Site,
    base: Option<Site>,
    depots: Depots,
    /// By app; `None` is the game's own app with its additional content.
    open_depots: BTreeMap<Option<u32>, Vec<OpenDepot>>,
    language: Option<Language>,
    /// Only `game` lines have language twins.
    with_twins: bool,
}

/// The layers that the `gameinfo.txt` in `folder` names.
pub(super) fn mount(
    gameinfo: &Found,
    folder: Site,
    language: Option<Language>,
    options: &SearchOptions,
) -> Result<Vfs> {
    let file = gameinfo.open()?;
    let info = Gameinfo::parse(&depots::read_text(&file)?, options.platform)
        .map_err(|e| e.within(file.name()))?;
    let depots = match folder.child(b"depots.txt").file() {
        Some(list) => options.depots.or(Depots::from_file(&list.open()?, &folder)?),
        None => options.depots.clone(),
    };
    let base = match &options.base {
        Some(base) => Some(Site::disk(base)),
        None => folder.split().map(|(parent, _)| {
            // Steam runs a mod from the install folder of the app that it builds on.
            let is_mod =
                parent.split().is_some_and(|(_, own)| own.eq_ignore_ascii_case(b"sourcemods"));
            info.app_id.filter(|_| is_mod).and_then(|id| depots.install(id)).unwrap_or(parent)
        }),
    };
    let id = options.path_id.as_deref().unwrap_or("game");
    let mut search = Search {
        plan: Planner::default(),
        info: &info,
        folder,
        base,
        depots,
        open_depots: BTreeMap::new(),
        language,
        with_twins: options.is_for_game(),
    };
    for warning in &info.warnings {
        search.plan.warn(file.name().into(), warning);
    }
    for (list, warning) in &search.depots.warnings {
        search.plan.warn(list.clone(), warning);
    }
    for line in &info.search_paths {
        search.reserve_archive(line);
    }
    for line in wanted_lines(&info, id, options) {
        search.line(&line.value)?;
    }
    Ok(search.plan.finish())
}

fn wanted_lines<'a>(info: &'a Gameinfo, id: &str, options: &SearchOptions) -> Vec<&'a SearchPath> {
    let enabled = || info.search_paths.iter().filter(|line| line.enabled);
    let is_game = |line: &&SearchPath| {
        line.has_id("game")
            || (options.low_violence && line.has_id("game_lv"))
            || (options.hd && line.has_id("game_hd"))
    };
    if options.is_for_game() {
        return enabled().filter(is_game).collect();
    }
    let mut lines: Vec<_> = enabled().filter(|line| line.has_id(id)).collect();
    if lines.is_empty() && id.eq_ignore_ascii_case("mod") {
        let is_folder = |line: &&SearchPath| !is_archive(&line.value) && !is_pattern(&line.value);
        lines.extend(enabled().filter(is_game).find(is_folder));
    }
    lines
}

impl Search<'_> {
    fn line(&mut self, value: &[u8]) -> Result<()> {
        let shown = || name::display(value).into_owned();
        let (origin, path) = match split_token(value) {
            Ok(split) => split,
            Err(fault) => {
                self.plan.skip(shown(), Role::Game, fault);
                return Ok(());
            }
        };
        let app = if let Origin::App(id) = origin { Some(id) } else { None };
        let on_disk_only = is_archive(path) || is_pattern(path) || leaves_folder(path);
        let in_depots =
            !on_disk_only && !matches!(origin, Origin::Gameinfo) && self.has_depots(app)?;
        let only_in_depots = in_depots && matches!(origin, Origin::AllDepots);
        match self.site(origin, path) {
            _ if only_in_depots => {}
            Ok(site) if is_pattern(path) => self.wildcard(&site),
            Ok(site) if is_archive(path) => self.archive(&site)?,
            Ok(site) => self.folder(&site),
            Err(_) if in_depots => {}
            Err(fault) => self.plan.skip(shown(), Role::Game, fault),
        }
        if in_depots {
            self.enter_depots(app, path);
        }
        Ok(())
    }

    fn site(&self, origin: Origin, path: &[u8]) -> Result<Site> {
        let start = match origin {
            Origin::Gameinfo => Some(self.folder.clone()),
            Origin::AllDepots | Origin::Bare => self.base.clone(),
            Origin::App(id) => Some(self.depots.install(id).ok_or_else(|| {
                Error::not_found(format!("the install folder of app {id} is not known"))
            })?),
        };
        let site = start.and_then(|start| start.join(path));
        site.ok_or_else(|| Error::invalid("it leads out of the archive or above the root"))
    }

    /// Keeps an archive that any line names, and its translations, out of folder scans. Otherwise
    /// low-violence and foreign voice packs would leak in.
    fn reserve_archive(&mut self, line: &SearchPath) -> Option<()> {
        let (origin, path) = split_token(&line.value).ok().filter(|(_, path)| is_archive(path))?;
        let (parent, file) = self.site(origin, path).ok()?.split()?;
        let folder = parent.folder()?;
        let (stem, ending) = (vpk::stem(&file), &file[file.len() - 4..]);
        let stem = name::strip_suffix(stem, ".pak").unwrap_or(stem);
        self.plan.reserve(&folder, &file);
        for language in Language::ALL {
            let word = language.name().as_bytes();
            self.plan.reserve(&folder, &[stem, b"_", word, ending].concat());
            if let Some((before, after)) = around_english(&file) {
                self.plan.reserve(&folder, &[before, word, after].concat());
            }
        }
        Some(())
    }

    /// Notes where a translation would be, and gives that place for the language in use.
    fn twin(&mut self, parent: &Site, before: &[u8], after: &[u8]) -> Option<Site> {
        let twin = Twin::named(parent, before, after);
        let site = self.language.and_then(|language| twin.site(language));
        self.plan.twins.push(twin);
        site
    }

    fn folder(&mut self, site: &Site) {
        if self.with_twins
            && let Some((parent, own)) = site.split()
            && let Some(twin) = self.twin(&parent, &[&own, &b"_"[..]].concat(), b"")
        {
            self.plan.site(&twin, Role::Language);
        }
        self.plan.site(site, Role::Game);
    }

    fn archive(&mut self, site: &Site) -> Result<()> {
        if let Some((parent, file)) = site.split()
            && let Some((before, after)) = around_english(&file)
        {
            if let Some(stem) = name::strip_suffix(after, ".vpk") {
                self.twin(&parent, before, &[stem, b"_dir.vpk"].concat());
            }
            let twin = self.twin(&parent, before, after);
            if let Some(twin) =
                twin.filter(|_| self.language.is_some_and(|it| it.name() != "english"))
            {
                self.one_archive(&twin, Role::Language)?;
            }
        }
        self.one_archive(site, Role::Game)
    }

    fn one_archive(&mut self, site: &Site, role: Role) -> Result<()> {
        let index = || {
            let (parent, file) = site.split()?;
            parent.child(&[name::strip_suffix(&file, ".vpk")?, b"_dir.vpk"].concat()).file()
        };
        match site.file().or_else(index) {
            Some(found) => _ = self.plan.mount(Place::packed(found.open_archive()?), role),
            None => self.plan.note(site.label(), role, State::Absent),
        }
        Ok(())
    }

    fn wildcard(&mut self, site: &Site) {
        let Some((folder, pattern)) =
            site.split().and_then(|(up, last)| Some((up.folder()?, last)))
        else {
            return self.plan.note(site.label(), Role::Game, State::Absent);
        };
        for entry in folder.entries() {
            let key = entry.name.to_ascii_lowercase();
            if key.starts_with(b".") || !matches(&pattern.to_ascii_lowercase(), &key) {
                continue;
            }
            if entry.is_folder && CONTENT_FOLDERS.iter().any(|name| name.as_bytes() == key) {
                let cause =
                    "an add-on is misplaced: this belongs inside a folder named after the add-on";
                self.plan.skip(folder.label_of(&entry.name), Role::Game, cause);
            } else if entry.is_folder {
                self.plan.site(&Site::new(folder.clone()).child(&entry.name), Role::Game);
            } else if name::ends_with(&key, ".vpk") {
                self.plan.scanned(&folder, &entry.name, Role::Game);
            }
        }
    }

    /// Opens an app's depots, each after its companion, when a line first needs them.
    fn has_depots(&mut self, app: Option<u32>) -> Result<bool> {
        let own = self.info.app_id.iter().chain(&self.info.additional_content_ids).copied();
        let ids: Vec<u32> = app.map_or_else(|| own.collect(), |id| vec![id]);
        let listed: Vec<Depot> = ids.into_iter().flat_map(|id| self.depots.of_app(id)).collect();
        if !self.open_depots.contains_key(&app) {
            let mut open = Vec::new();
            for depot in &listed {
                if let Some(companion) = self.companion(depot) {
                    let root = open_depot(&companion, None)?;
                    open.extend(root.map(|root| OpenDepot { root, role: Role::Language }));
                }
                match open_depot(&depot.site, depot.root.clone())? {
                    Some(root) => open.push(OpenDepot { root, role: Role::Game }),
                    None => self.plan.skip(depot.site.label(), Role::Game, "this depot is missing"),
                }
            }
            self.open_depots.insert(app, open);
        }
        Ok(!listed.is_empty())
    }

    /// By default, `harbor polish.gcf` for `harbor.gcf`.
    fn companion(&mut self, depot: &Depot) -> Option<Site> {
        let listed =
            depot.companions.iter().map(|(language, site)| Twin::Listed(*language, site.clone()));
        self.plan.twins.extend(listed);
        let usual = depot.site.split().and_then(|(parent, own)| {
            let dot =
                own.iter().rposition(|&byte| byte == b'.').filter(|_| depot.site.file().is_some());
            let (stem, ending) = own.split_at(dot.unwrap_or(own.len()));
            self.twin(&parent, &[stem, b" "].concat(), ending)
        });
        let listed = depot.companions.iter().find(|(language, _)| Some(*language) == self.language);
        listed.map(|(_, site)| site.clone()).or(usual)
    }

    fn enter_depots(&mut self, app: Option<u32>, path: &[u8]) {
        let inner = name::resolved_parts(path).join(&b'/');
        let depots = &self.open_depots[&app];
        let enter = |plan: &mut Planner, site: &Site, role| match site.folder() {
            Some(place @ Place::Disk(_)) => plan.folder(&place, role),
            Some(place) => _ = plan.mount(place, role),
            None => plan.note(site.label(), role, State::Absent),
        };
        for depot in depots.iter().filter(|_| self.with_twins && !inner.is_empty()) {
            let twin =
                Twin::named(&Site::new(depot.root.clone()), &[&inner, &b"_"[..]].concat(), b"");
            let site = self.language.and_then(|language| twin.site(language));
            if let Some(site) = site.filter(|site| site.folder().is_some()) {
                enter(&mut self.plan, &site, Role::Language);
            }
            self.plan.twins.push(twin);
        }
        for depot in depots {
            enter(&mut self.plan, &Site::new(depot.root.clone()).child(&inner), depot.role);
        }
    }
}

fn open_depot(site: &Site, content: Option<Site>) -> Result<Option<Place>> {
    match site.file() {
        Some(found) => Ok(Some(Place::packed(found.open_depot(content)?))),
        None => Ok(site.folder()),
    }
}

/// Splits off the `|token|` at the start of a value, if there is one.
fn split_token(value: &[u8]) -> Result<(Origin, &[u8])> {
    let Some(rest) = value.strip_prefix(b"|") else { return Ok((Origin::Bare, value)) };
    let (token, path) =
        rest.split_at(rest.iter().position(|&byte| byte == b'|').map_or(0, |end| end + 1));
    let token = token.to_ascii_lowercase();
    let app = || number(token.strip_prefix(b"appid_")?.strip_suffix(b"|")?).map(Origin::App);
    let origin = match &token[..] {
        b"gameinfo_path|" => Origin::Gameinfo,
        b"all_source_engine_paths|" => Origin::AllDepots,
        _ => app().ok_or_else(|| Error::invalid("its placeholder is unknown"))?,
    };
    // A slash after the token does not make the path absolute.
    Ok((origin, &path[path.iter().take_while(|byte| name::is_slash(byte)).count()..]))
}

fn is_archive(path: &[u8]) -> bool {
    !is_pattern(path) && (name::ends_with(path, ".vpk") || name::ends_with(path, ".pak"))
}

fn is_pattern(path: &[u8]) -> bool {
    name::parts(path).next_back().is_some_and(|last| last.iter().any(|byte| b"*?".contains(byte)))
}

fn leaves_folder(path: &[u8]) -> bool {
    is_absolute(path) || name::key(path).is_err()
}

/// What stands before and after the `english` of `_english` in a file's name.
fn around_english(file: &[u8]) -> Option<(&[u8], &[u8])> {
    const MARK: &[u8] = b"_english";
    let at = file.windows(MARK.len()).position(|window| window.eq_ignore_ascii_case(MARK))?;
    Some((&file[..=at], &file[at + MARK.len()..]))
}

/// Matches `*` and `?`. Only the last `*` is ever retried, so the work is not exponential.
fn matches(pattern: &[u8], text: &[u8]) -> bool {
    let (mut in_pattern, mut in_text, mut retry) = (0, 0, None);
    while in_text < text.len() {
        (in_pattern, in_text) = match (pattern.get(in_pattern), retry) {
            (Some(b'*'), _) => *retry.insert((in_pattern + 1, in_text)),
            (Some(&byte), _) if byte == b'?' || byte == text[in_text] => {
                (in_pattern + 1, in_text + 1)
            }
            (_, Some((after_star, from))) => *retry.insert((after_star, from + 1)),
            (_, None) => return false,
        };
    }
    pattern[in_pattern..].iter().all(|&byte| byte == b'*')
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn wildcards_match_as_in_a_shell() {
        for (pattern, text, expected) in [
            ("*", "", true),
            ("hud_*", "hud_a.vpk", true),
            ("*.vpk", "a.vpk.vpk", true),
            ("a?c", "abc", true),
            ("a?c", "ac", false),
            ("*a*b", "xaxbx", false),
        ] {
            assert_eq!(matches(pattern.as_bytes(), text.as_bytes()), expected, "{pattern} {text}");
        }
    }
}
