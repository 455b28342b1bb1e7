//! Recognises the editions of The Longest Journey. `x.xarc` tells the build and `chapters.ini` the
//! language, so either half of an unlisted pair is still worth something.

use super::Edition;
use std::sync::{Arc, LazyLock};
use wayfarer_core::detection::table::{self, LISTED_BYTES, Listed, has_word, known};
use wayfarer_core::detection::{Candidate, Engine, Folder, Launch, Release};
use wayfarer_core::game::Game;
use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::{Archive, Format};
use wayfarer_core::{Error, Result};

const ENGINE: &str = "stark";
const GAME: (&str, &str) = ("tlj", "The Longest Journey");
const ROOT: &str = "x.xarc";
const CHAPTERS: &str = "chapters.ini";

/// Stark, for the factory.
pub struct Recogniser;

struct Row {
    extra: &'static str,
    language: &'static str,
    platform: &'static str,
    family: &'static str,
    code_page: Option<CodePage>,
    flags: &'static str,
    /// The root archive, the chapters, and perhaps the executable.
    files: Vec<Listed>,
}

static EDITIONS: LazyLock<Vec<Row>> = LazyLock::new(|| read(include_str!("editions.tsv")));

fn read(editions: &'static str) -> Vec<Row> {
    let row = |[extra, language, platform, family, page, flags, files]: [&'static str; 7]| {
        let code_page = page.parse().ok().and_then(|page| CodePage::from_number(page).ok());
        let files = Listed::all(files).collect();
        Row { extra, language, platform, family, code_page, flags, files }
    };
    table::rows(editions).map(row).collect()
}

impl Engine for Recogniser {
    fn name(&self) -> &'static str {
        ENGINE
    }

    fn games(&self) -> Vec<(&'static str, &'static str)> {
        vec![GAME]
    }

    fn knows(&self, name: &str) -> bool {
        name == ROOT || name == CHAPTERS
    }

    fn detect(&self, folder: &Folder, found: &mut Vec<Candidate>) {
        found.extend(identify(folder, &EDITIONS));
    }

    fn built(&self, folder: &Folder) -> Option<Result<Arc<dyn Release>>> {
        Some(match folder.has(ROOT) {
            true => Ok(Arc::new(Install { funcom: false, demo: false })),
            false => Err(Error::not_found(format!("there is no {ROOT} beside it"))),
        })
    }
}

fn is_present(folder: &Folder, file: &Listed) -> bool {
    folder.find(file.name).is_some_and(|item| file.is(folder, &item))
}

fn language_row<'a>(folder: &Folder, editions: &'a [Row]) -> Option<&'a Row> {
    editions.iter().find(|row| is_present(folder, &row.files[1]))
}

fn identify(folder: &Folder, editions: &[Row]) -> Option<Candidate> {
    let Some(root) = folder.find(ROOT) else {
        if language_row(folder, editions).is_some() {
            folder.note(format_args!("{CHAPTERS} is that of {}, but {ROOT} is missing", GAME.1));
        }
        return None;
    };
    let whole = editions.iter().filter(|row| row.files.iter().all(|it| is_present(folder, it)));
    let whole = whole.max_by_key(|row| row.files.len());
    let build = whole.or_else(|| editions.iter().find(|row| is_present(folder, &row.files[0])));
    if build.is_none() {
        folder.or_note(Archive::open_as(folder.open(&root)?.clone(), Format::Xarc))?;
    }
    let words = whole.or_else(|| language_row(folder, editions));
    let listed = build.map(|row| has_word(row.flags, "demo"));
    let demo = is_demo(listed, whole.is_some(), ["45/", "4f/"].map(|it| folder.has(it)));

    let mut game = Candidate::new(ENGINE, GAME.0, GAME.1);
    game.exact = whole.is_some();
    game.variant = known([build.map_or(if demo { "demo" } else { "" }, |row| row.family)]);
    game.platform = words.or(build).map(|row| row.platform.into());
    game.language = words.map(|row| row.language.into());
    game.extra = whole.map_or(if demo { "Demo" } else { "" }, |row| row.extra).into();
    game.release = Arc::new(Install { funcom: true, demo });
    let names =
        whole.map_or(vec![ROOT, CHAPTERS], |row| row.files.iter().map(|it| it.name).collect());
    for item in names.into_iter().filter_map(|name| folder.find(name)) {
        folder.sample(&item, LISTED_BYTES);
        game.files.push(folder.fingerprint(&item));
    }
    if !folder.has(CHAPTERS) {
        game.notes.push(format!("{CHAPTERS} is missing, so this copy is incomplete"));
    }
    if whole.is_some_and(|row| has_word(row.flags, "unstable")) {
        game.notes.push("ScummVM marks this edition as unstable".into());
    }
    if build.is_some_and(|row| has_word(row.flags, "unsupported")) {
        game.refusal = Some(
            "This early demo lays out its files in a way that nobody has documented. \
             The later demos and all full editions can be played"
                .into(),
        );
    }
    Some(game)
}

/// The demos hold one level of their own, and not the one in which the full game begins. That
/// counts only where the checksums do not match exactly.
fn is_demo(listed: Option<bool>, is_exact: bool, [has_full, has_demo]: [bool; 2]) -> bool {
    if is_exact || !(has_full || has_demo) { listed == Some(true) } else { !has_full }
}

struct Install {
    funcom: bool,
    demo: bool,
}

impl Release for Install {
    fn start(&self, launch: Launch) -> Result<Box<dyn Game>> {
        let Launch { candidate, vfs, code_page, seed, settings } = launch;
        let language = candidate.language.clone();
        // Asked again, since a translation brings a `chapters.ini` of its own.
        let listed = || {
            let row = language_row(&Folder::new(&vfs), &EDITIONS)?;
            row.code_page.filter(|_| language.as_deref() == Some(row.language))
        };
        let usual = || CodePage::for_language(language.as_deref().unwrap_or(""));
        let edition = Edition {
            gameid: candidate.gameid.clone(),
            title: candidate.title.clone(),
            code_page: code_page.or_else(listed).unwrap_or_else(usual),
            language,
            demo: self.demo,
            funcom: self.funcom,
        };
        super::create(vfs, edition, seed, settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wayfarer_core::detection::md5;
    use wayfarer_core::detection::testing::{contents, examine, found_by};
    use wayfarer_core::vfs::Xarc;

    fn identified(files: &[(&str, &[u8])]) -> Option<Candidate> {
        let file = |name, bytes: &[u8]| format!("{name}:{}:{}", md5(bytes), bytes.len());
        let [one, two, early] = [b"one", b"two", b"old"].map(|it| file(ROOT, it));
        let [en, pl] = [b"en", b"pl"].map(|it| file(CHAPTERS, it));
        let table = format!(
            "Steam\ten\twindows\t2cd\t1252\t\t{two};{en};{}\n\
             DVD\ten\twindows\t2cd\t1252\t\t{two};{en}\n\
             4 CD\tpl\twindows\t4cd\t1250\t\t{one};{pl}\n\
             Early demo\tpl\twindows\tearly-demo\t1250\tdemo,unsupported\t{early};{pl}",
            file("game.exe", b"packed")
        );
        let editions = read(table.leak());
        found_by(&contents(files), |folder| identify(folder, &editions))
    }

    fn edition(files: &[(&str, &[u8])]) -> (String, bool) {
        identified(files).map(|game| (game.edition(), game.exact)).unwrap()
    }

    #[test]
    fn the_row_with_most_files_wins() {
        let with = |exe| edition(&[("X.XARC", b"two"), ("Chapters.ini", b"en"), ("game.exe", exe)]);
        assert_eq!(with(b"packed"), ("Win Steam en".into(), true));
        assert_eq!(with(b"Packed"), ("Win DVD en".into(), true));
    }

    #[test]
    fn known_halves_make_a_guess() {
        let game = identified(&[(ROOT, b"two"), (CHAPTERS, b"pl")]).unwrap();
        assert_eq!((game.edition(), game.exact), ("Win pl".into(), false));
        assert_eq!(game.variant.as_deref(), Some("2cd"));
        assert_eq!(edition(&[(ROOT, b"two"), (CHAPTERS, b"fan")]), ("Win".into(), false));
    }

    #[test]
    fn an_unknown_root_must_be_an_archive() {
        let root = Xarc::new([("x.xrc", vec![0; 9])]).to_bytes().unwrap();
        let game = identified(&[(ROOT, &root), (CHAPTERS, b"fan"), ("4f/4f.xarc", b"")]).unwrap();
        assert_eq!(game.description(), "The Longest Journey (Demo)");
        // The MD5 of `fan`, by md5sum.
        assert_eq!(game.files[1].md5.as_deref(), Some("50bd8c21bfafa6e4e962f6a948b1ef92"));
        let (found, notes) = examine(&Recogniser, &contents(&[(ROOT, b"junk"), (CHAPTERS, b"")]));
        assert!(found.is_empty() && notes[0].contains(ROOT), "{notes:?}");
    }

    #[test]
    fn checksums_outweigh_folders_about_being_a_demo() {
        // Whether it is listed as a demo, and whether it holds the full game's and a demo's level.
        assert!(is_demo(Some(true), true, [true, false]));
        assert!(!is_demo(Some(false), true, [false, true]));
        assert!(!is_demo(Some(true), false, [true, true]));
        assert!(is_demo(None, false, [false, true]));
        assert!(is_demo(Some(true), false, [false, false]));
    }

    #[test]
    fn the_early_demo_is_named_and_refused() {
        let game = identified(&[(ROOT, b"old"), (CHAPTERS, b"pl")]).unwrap();
        assert_eq!((game.edition(), game.is_playable()), ("Win Early demo pl".into(), false));
    }

    #[test]
    fn every_edition_has_both_halves_and_a_code_page() {
        assert_eq!(EDITIONS.len(), 32);
        for row in &*EDITIONS {
            assert_eq!([row.files[0].name, row.files[1].name], [ROOT, CHAPTERS]);
            assert!(row.code_page.is_some() && row.files.iter().all(|it| it.size.is_some()));
        }
    }
}
