//! Files that people type.

#[allow(dead_code, reason = "the `path` command uses the rest")]
#[path = "../../cli/src/commands/path/scenes.rs"]
mod scene_file;

use crate::archives::make;
use crate::{fixture, in_checkout, stark, target};
use std::sync::LazyLock;
use wayfarer_authoring::build::{Outcome, Sources, compile, lines};
use wayfarer_core::pathfinding::StartPolicy;
use wayfarer_core::steps::Script;
use wayfarer_core::translation::{Catalogue, Formats, Translation};
use wayfarer_core::vfs::keyvalues::{Dialect, parse};
use wayfarer_core::vfs::{Gameinfo, Vfs, write_zip};
use wayfarer_core::{Error, Result, typed};
use wayfarer_stark::format::ini::Ini;

const GAMEINFO: &str = r#"// A comment
"GameInfo" { game "A name" FileSystem { SteamAppId 7 SearchPaths {
    game+mod |gameinfo_path|custom/* [$WIN32 || !$X360]
    Game |all_source_engine_paths|base/pak01.vpk
} } }"#;

const PO: &str = r#"msgid ""
msgstr "X-Code-Page: 850\nPlural-Forms: nplurals=2; plural=n != 1;\n"

# A comment
#: text/000
#, fuzzy
msgid "Door"
msgstr "T\"ür"

msgctxt "status"
msgid "Score: %d of %-4d, %s"
msgstr ""
"%3$s: %d%% ␁\t"

#~ msgid "Key"
#~ msgstr "Schlüssel"
"#;

const DEPOTS: &str = "depots { 7 { install base
    depot { file d.gcf root base language { german base } }
} }";

const SCENE: &str = r#"{"name":"a","width":320,"height":190,"polygons":[
{"type":"barred","points":[[100,60],[200,60],[200,120]]},{"type":1,"points":[[9,9],[30,9],[9,30]]},
{"type":"contained","points":[[0,0],[0,189],[319,189],[319,0]]}],
"queries":[{"start":[50,80],"end":[250,80],"optimization":1},{"start":[12,12],"end":[190,70]}]}"#;

const MANIFEST: &str = "version = 1
id = 'tiny'
[variables]
count = 0
open = false
";

const PLACE: &str = "[places.room]
floor.outline = [[20, 355], [600, 355], [600, 200, 30], [60, 200]]
markers.door = { at = [100, 330], facing = 'right' }
zones.half = [[170, 340], [230, 340], [230, 300]]
hotspots.away = { rect = [0, 0, 64, 36], exit = 'room.door' }
things.box = { picture = { size = [4, 2], colour = '#c0a030' }, at = [3, 4] }
paths.round = { points = [[420, 300], [440, 300]], speed = 300 }
lights.lamp = { at = 'door', reach = [100, 600] }
";

const QUIZ: &str = "version = 1
id = 'tiny'
engine = 'jack'
[[question]]
id = 'ONE'
kind = 'choice'
level = 1
title = 'A title'
text = 'Which?'
choices = ['One', 'Two', 'Three', 'Four']
answer = 'Three'
spellings = ['three|3']
";

const SCRIPT: &str = r#"on enter {
    while count < 3 and not open {
        count += 1
        if count == 2 { open = true } else { wait 50 }
    }
}
"#;

const STEPS: &str =
    "seed 3\nclick 300 168 # a comment\nkey alt+x\ntype 'two words'\nexpect '^4.' location
set subtitles false\nslots 1 Name '2026-01-02 03:04:05' 99\npad a 1\nwait 0.1";

target!(keyvalues, [GAMEINFO.into()], |bytes| {
    let _ = parse(bytes, Dialect { escapes: true, ..Dialect::default() });
    Gameinfo::parse(bytes, Default::default()).map(drop)
});
// A `gameinfo.txt` and, after a form feed, a `depots.txt`, which are mounted from an archive.
target!(gameinfo, [format!("{GAMEINFO}\x0c{DEPOTS}").into()], |bytes| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0x0c);
    let mut files = Vec::from_iter(["gameinfo.txt", "depots.txt"].into_iter().zip(&mut parts));
    let (vpk, gcf) = (make::vpk(&[("a.txt", "a")]), make::gcf(&[("base/b.txt", "b")]));
    files.extend([("custom/one/a.txt", &b"a"[..]), ("base/pak01_dir.vpk", &vpk), ("d.gcf", &gcf)]);
    let folder = make::Tree::new(&[]);
    folder.put("game.zip", write_zip(files)?);
    let vfs = Vfs::game(&folder.path("game.zip"), &make::speaking("german"))?;
    vfs.which("a.txt").into_iter().try_for_each(|found| found.open().map(drop))
});
target!(
    ini,
    ["chapters", "language"].map(|name| fixture(&format!("tests/probe/game/{name}.ini"))),
    |bytes| {
        let text = typed::decode(bytes)?;
        let sections = [Ini::parse(&text), Ini::parse_after_preamble(&text)]
            .map(|ini| ini.first_section().is_some());
        sections.contains(&true).then_some(()).ok_or_else(|| Error::invalid("no section"))
    }
);
target!(po, [PO.into()], |bytes| {
    let translation = Translation::read("texts.po", bytes)?;
    Formats::of(&translation).translate(&translation, " Score: 5 of 10, Robin");
    translation.code_page(Default::default());
    let mut catalogue = Catalogue::default();
    catalogue.add("text/000", "Door");
    catalogue.to_po("Tiny", Some(&typed::decode(bytes)?)).map(drop)
});
target!(steps, [STEPS.into(), fixture("engine/core/src/replay/version-1.steps")], |bytes| {
    let script = Script::parse("input", &typed::decode(bytes)?)?;
    script.checks_anything();
    script.header.apply(stark::probe().settings().clone()).map(drop)
});
target!(scenes, [SCENE.replace('\n', "").into()], |bytes| {
    let room = scene_file::parse(&typed::decode(bytes)?).map_err(Error::invalid)?;
    for query in room.queries.iter().take(8) {
        for policy in [StartPolicy::Leave, StartPolicy::Ignore] {
            room.scene.find_path(query.start, query.end, query.optimization, policy)?;
        }
    }
    Ok(())
});
// Listing the lines compiles every script, and draws nothing.
target!(script, [fixture("authoring/tests/source-v1/places/yard.script")], |bytes| {
    static GAME: LazyLock<Sources> =
        LazyLock::new(|| Sources::from_folder(&in_checkout("authoring/tests/source-v1")).unwrap());
    built(lines(&GAME.clone().with("places/yard.script", bytes)))
});
target!(manifest, [MANIFEST, &[MANIFEST, PLACE].concat(), QUIZ].map(Vec::from), |bytes| {
    built(compile(&Sources::default().with("game.toml", bytes).with("places/room.script", SCRIPT)))
});

fn built<T>(outcome: Outcome<T>) -> Result<()> {
    outcome.map(drop).map_err(|report| Error::invalid(report.render(false)))
}
