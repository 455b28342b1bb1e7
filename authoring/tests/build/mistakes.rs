//! What an author is told about mistakes.

use super::*;

#[test]
fn a_message_shows_file_line_and_suggestion() {
    let sources = tiny("variables.met_keeper = false", "on enter {\n    met_keper = true\n}");
    let expected = "\
error: there is no flag or number variable `met_keper`
 --> places/room.script:2:5
  |
2 |     met_keper = true
  |     ^^^^^^^^^
  |
  = help: did you mean `met_keeper`?";
    assert_eq!(mistakes(&sources), expected);
}

#[test]
fn all_mistakes_are_listed_in_one_run_and_none_twice() {
    let manifest = "titel = 'x'\n[items.key]\npicture = 'art/kye.svg'\n[places.room]\nmarkers.sky = [10, 10]\n\
                    sounds.bell = 'art/key.svg'\nscript = 'on enter { sya \"Hi\" }'";
    let sources = Sources::from_manifest(&format!("version = 1\nid = 'tiny'\n{manifest}"))
        .with("art/key.svg", "<svg")
        .with("lang/german.toml", "")
        .with(
            "game.script",
            "on tick {\n gain kee\n if { }\n wait 1 2\n}\non look nothing { lose 5 }",
        );
    let report = compile(&sources).unwrap_err();
    for expected in [
        "did you mean `title`?",
        "did you mean `art/key.svg`?",
        "not below the horizon",
        "not a WAV or Ogg Vorbis file",
        "game.toml:9:22",
        "did you mean `key`?",
        "game.script:3:5",
        "one argument too many for `wait`",
        "or character `nothing`",
        "`item` must be a name",
    ] {
        assert_eq!(report.to_string().matches(expected).count(), 1, "{expected}{report:?}");
    }
    assert_eq!(report.error_count(), 10, "{report:?}");
}

#[test]
fn each_mistake_names_its_cause() {
    let deep = format!("on enter {{ if {}true {{ }} }}", "(".repeat(10_000));
    for (manifest, script, expected) in [
        ("", "on enter { say \"→\" }", "U+2192) is not in code page 1252"),
        ("title =\u{a0}'x'", "", "the line holds a no-break space"),
        ("", "on enter { say “Hi” }", "two plain \" marks"),
        ("", "on enter { if true {\n}\non leave { }", "this brace is never closed"),
        ("", "on entre { }", "did you mean `enter`?"),
        ("", "say \"Hi\"", "statements stand inside a block"),
        ("", "on enter { break }", "not inside a loop"),
        ("", "on enter { fadeScene out=true milliseconds=5 }", "needs the argument `ms`"),
        ("", "script a { }\nscript a { }", "already a script `a`"),
        ("", &deep, "past the limit of 64"),
        (
            "variables.n = 1",
            "on enter { if n { } }",
            "the number variable of that name will not do",
        ),
        (
            "places.hall.markers.door = [99, 300]",
            "on enter { walk door }",
            "did you mean `hall.door`",
        ),
        ("items.key = {}", "on look key { }", "`key` is not in this place"),
        ("places.room.markers.far = [320, 100]", "", "off the floor"),
        ("places.room.floor.outline = [[0, 300], [9, 300], [99, 300]]", "", "has no area"),
        (
            "variables = { a = { value = 1, index = 5 }, b = { value = 1, index = 5 } }",
            "",
            "both have the number 5",
        ),
        ("places.room.backdrop = '../x.png'", "", "must lie inside the source folder"),
        ("places.room.backdrop = { size = [99999, 9] }", "", "past the limit"),
        ("x = = 1", "", "game.toml:3:5"),
    ] {
        let report = mistakes(&tiny(manifest, script));
        assert!(report.contains(expected), "{expected}\n{report}");
    }
    assert!(mistakes(&Sources::from_manifest("version = 2\nnew = 1")).contains("update Wayfarer"));
}

#[test]
fn a_disabled_hotspot_that_hides_another_gets_a_warning() {
    let warnings = |rect: &str| {
        let room = format!(
            "[places.room.hotspots]\nshut = {{ rect = [10, 10, 50, 50], look = 'Shut.' }}\n\
             open = {{ rect = {rect}, look = 'Open.', enabled = false }}"
        );
        compile(&tiny(&room, "")).unwrap().1.to_string()
    };
    assert!(warnings("[10, 8, 50, 50]").contains("hides `Shut` even while it is disabled"));
    assert_eq!(warnings("[40, 10, 90, 50]"), "");
}

#[test]
fn a_picture_of_another_format_is_refused_as_that() {
    for bytes in [&b"BM\xf6\x01"[..], b"GIF89a", b"RIFF\xaa\0\0\0WEBP"] {
        let report = mistakes(&tiny("items.a.picture = 'a.png'", "").with("a.png", bytes));
        assert!(report.contains("save it as PNG"), "{report}");
    }
}

#[test]
fn a_clip_that_moves_nothing_known_is_named() {
    let flag = fixture().text("art/flag.gltf").unwrap().replace("\"rotation\"}", "\"Turn\"}");
    let report = mistakes(&tiny("characters.flag.model = 'flag.gltf'", "").with("flag.gltf", flag));
    assert!(report.contains("damaged in the target of animation 0, channel 0"), "{report}");
}

#[test]
fn a_message_cannot_steer_the_terminal() {
    let report = mistakes(&tiny("\"\\u001b[2J\" = 1", "on enter { \x1b[2J }"));
    assert!(report.contains("\\u{1b}[2J") && !report.contains('\x1b'), "{report}");
}

#[test]
fn damaged_sources_are_built_or_refused() {
    let sources = fixture().with("lang/russian.toml", "[");
    let paths = [
        "game.toml",
        "places/yard.toml",
        "places/yard.script",
        "places/yard/dialogs/chat.toml",
        "art/flag.gltf",
        "sound/step.wav",
    ];
    // Plain pictures keep each round quick; the engine's own tests damage pictures.
    let sources = sources.with("art/yard.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><path id='bird1' d='M0 0h9v9z'/></svg>");
    for round in 0..120 {
        let path = paths[round % paths.len()];
        let mut bytes = sources.read(path).unwrap().into_owned();
        let random =
            |salt: u64, below: usize| wayfarer_core::hash::mix(round as u64, salt) as usize % below;
        // In a text, a changed digit gets past the parser to the code behind it.
        let digits: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
        for salt in 0..4 {
            match round / paths.len() % 2 {
                0 if !digits.is_empty() => {
                    bytes[digits[random(salt, digits.len())]] = b'0' + random(salt + 9, 10) as u8
                }
                _ => {
                    let at = random(salt, if path.ends_with("wav") { 44 } else { bytes.len() });
                    bytes[at] = bytes[random(salt + 9, bytes.len())];
                }
            }
        }
        assert!(mistakes(&sources.clone().with(path, bytes)).starts_with("error"));
    }
}
