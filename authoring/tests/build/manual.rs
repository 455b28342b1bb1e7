//! The examples in the manual build and play.

use super::*;
use wayfarer_authoring::build::stark::opcode_table;
use wayfarer_authoring::build::{Progress, compile_watched};

fn page(name: &str) -> String {
    wayfarer_core::typed::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name))
        .unwrap()
}

/// Adds each code block to the end of the file that its first line names.
fn with_examples(mut sources: Sources, page: &str) -> Sources {
    for block in page.split("```").skip(1).step_by(2) {
        let (_, code) = block.split_once('\n').unwrap();
        if let Some(heading) = code.strip_prefix("# ").or(code.strip_prefix("<!-- ")) {
            let path = heading.split_whitespace().next().unwrap();
            let before = sources.text(path).unwrap_or_default();
            sources = sources.with(path, before + "\n" + code);
        }
    }
    sources
}

const INTO_THE_SHED: &str = "settle\ntalk gardener\nchoose 'What is in'\nchoose Goodbye\nuse Flowerpot\n\
                             use Brass key with Shed door\nuntil 'Location - shed' dumpLocation\n";

#[test]
fn a_new_game_builds_without_warnings_and_plays_to_its_end() {
    let (game, warnings) = compile(&new_game()).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    play(&game, &format!("{INTO_THE_SHED}use Book\nexpect MainMenuLocation dumpLocation"));
}

#[test]
fn a_build_counts_its_work_up_to_the_total() {
    let seen = std::sync::Mutex::new(Vec::new());
    let watcher = |it: Progress| seen.lock().unwrap().push((it.done, it.total));
    compile_watched(&new_game(), &watcher).unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(seen.len() >= 3, "the template has three drawings");
    assert_eq!(seen, (1..=seen.len()).map(|done| (done, seen.len())).collect::<Vec<_>>());
}

#[test]
fn the_menu_offers_films_only_in_a_game_that_has_some() {
    let offers_films = |sources: &Sources| {
        let mut menu = build(sources).tree("static/diaryindexlocation/diaryindexlocation.xarc");
        let mut found = false;
        menu.as_mut().unwrap().visit_mut(&mut |it| found |= it.name == b"Fmv");
        found
    };
    assert_eq!((offers_films(&tiny("", "")), offers_films(&fixture())), (false, true));
}

#[test]
fn the_tutorial_adds_a_puzzle() {
    let tutorial = page("tutorial.md");
    let sources = with_examples(new_game(), &tutorial);
    let steps = "use Can\ngo Garden\nuse 'Watering can' on Flowerpot\nwait 3\ntalk gardener\nexpect 'Will it flower' choices";
    play(&build(&sources), &format!("{INTO_THE_SHED}{steps}"));
    let script = sources.text("places/garden.script").unwrap().replace("watered", "waterd");
    let report = mistakes(&sources.with("places/garden.script", script));
    assert!(tutorial.replace("mygame/", "").contains(&report), "{report}");
}

#[test]
fn the_reference_is_one_game() {
    let drawing = "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='365'>\
        <path id='backdrop' d='M0 0h640v365H0z'/><path id='crate' d='M0 0h9v9z'/><path id='gull1' d='M0 0h9v9z'/></svg>";
    let mut sources =
        with_examples(Sources::default(), &page("authoring.md").replace("detail = 2", ""));
    for name in [
        "cover.svg",
        "quay.svg",
        "board.svg",
        "key.svg",
        "face_shut.png",
        "face_half.png",
        "face_open.png",
    ] {
        sources = sources.with(&format!("art/{name}"), drawing);
    }
    for (name, stand_in) in [
        ("sound/waves.wav", "sound/step.wav"),
        ("sound/step.wav", "sound/step.wav"),
        ("art/wren.glb", "art/flag.gltf"),
    ] {
        sources = sources.with(name, fixture().read(stand_in).unwrap());
    }
    let steps = "wait 5\ntalk keeper\nchoose 'Who are'\nchoose 'May I'\nuse 'Brass key' on Gate\n\
                 untilvar coins 0\nwait 3\nlook Notice\nuntil Step hotspots\ngo 'Step back'\nuntil '45 00' location";
    play(&build(&sources), steps);
}

#[test]
fn the_reference_lists_the_opcode_table() {
    assert!(
        page("authoring.md").contains(&opcode_table()),
        "the table should read:\n{}",
        opcode_table()
    );
}
