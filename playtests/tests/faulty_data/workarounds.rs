//! The 38 faults in The Longest Journey's data that ScummVM's developers found, each on a game
//! built to have it. Where a name or a value sets a workaround off, another one shows the fault.

use super::*;
use glam::{IVec2, Vec2};
use wayfarer_core::bytes::Writer;
use wayfarer_core::vfs::write_zip;
use wayfarer_stark::format::xrc::Argument;

const MAIN_MENU: &str = "static/mainmenulocation/mainmenulocation.xarc";
const SHORTER: &[u8] = include_bytes!("../../../tests/probe/game/global/xarc/1402.bbb");

#[test]
fn eight_misplaced_props_are_moved() {
    for (place, prop, x, y) in [
        ("April's Room", "Shelves", 543, 77),
        ("Hallway", "Door", 328, 44),
        ("Outside Border House", "Bench", 707, 255),
        ("Archives", "Printer", 260, 119),
        ("Inn Night", "Prop04_chair01", 185, 324),
        ("Inn Night", "Prop05_chair02", 381, 329),
        ("Below Floating Mountain", "Gargoyle", 352, 0),
        ("Vanguard Laboratory", "Computer", 411, 141),
    ] {
        let corner = |place: &str, prop: &str, subtype: u8| {
            let keys = format!("name = '{prop}', subtype = {subtype}, at = [200, 9]");
            let thing = format!("things.it = {{ {keys}, picture = GREEN, front = true }}");
            let mut game = game(&format!("name = \"{place}\"\n{thing}"), "");
            // This brings the bench, which lies beyond the screen's edge, into view.
            edit(&mut game, ROOM, Kind::IMAGE, |image| match &mut image.payload {
                Payload::Image(image) => image.anchor = IVec2::new(100, 0),
                _ => unreachable!(),
            });
            green_corner(&play(&game, "")).unwrap()
        };
        assert_eq!([5, 6].map(|subtype| corner(place, prop, subtype)), [[x - 100, y]; 2], "{prop}");
        let others = [("Attic", prop, 5), (place, &prop.to_lowercase(), 5), (place, prop, 7)];
        assert_eq!(
            others.map(|(place, prop, subtype)| corner(place, prop, subtype)),
            [[100, 9]; 3]
        );
    }
}

#[test]
fn another_game_s_door_stays_where_its_author_put_it() {
    let game = game(
        "name = 'Hallway'\nthings.Door = { at = [200, 9], picture = GREEN, front = true }",
        "",
    );
    let corner = |funcom| {
        let mut session = open_as(&game, |edition| edition.funcom = funcom).unwrap();
        run(&mut session, "newGame\nframes 1");
        green_corner(&session).unwrap()
    };
    assert_eq!([true, false].map(corner), [[328, 44], [200, 9]]);
}

#[test]
fn the_mountain_comes_down_in_its_place() {
    let corners = |place: &str, name: &str| {
        let video = "video = true, frames = [GREEN, GREEN], frame_ms = 1000";
        let thing = format!("{{ name = '{name}', {video}, positions = [[350, 0], [349, 20]] }}");
        let game = game(&format!("name = '{place}'\nthings.it = {thing}"), "");
        ["", "wait 1.5"].map(|steps| green_corner(&play(&game, steps)).unwrap())
    };
    assert_eq!(corners("Below Floating Mountain", "Mountain comes down"), [[352, 0], [352, 20]]);
    assert_eq!(corners("Below Floating Mountain", "Mountain rises"), [[350, 0], [349, 20]]);
    assert_eq!(corners("Attic", "Mountain comes down"), [[350, 0], [349, 20]]);
}

/// A close-up with green text in the archive computer's font.
fn terminal(place: &str, name: &str, text: &str, more: &str, script: &str) -> Built {
    let look = "at = [100, 100], size = [40, 90], font = 2, colour = '#00ff00'";
    let thing = format!("things.words = {{ name = '{name}', text = '{text}', {look} }}");
    game(&format!("name = '{place}'\ncloseup = true\n{thing}\n{more}"), script)
}

#[test]
fn the_archives_main_button_has_room_for_french() {
    let wraps = |place, name| {
        let [_, top, _, bottom] =
            green(&play(&terminal(place, name, "LE MENU", "", ""), "")).unwrap();
        bottom - top > 14
    };
    assert!(!wraps("Archive Database", "MAIN"));
    assert!(wraps("Archive Database", "Main") && wraps("Attic", "MAIN"));
}

#[test]
fn the_link_in_the_church_follows_its_text() {
    let link = "hotspots.link = { thing = 'words', rect = [100, 100, 140, 114] }";
    let script = "on use words { a = 1 }\non use link { a = 2 }";
    let clicks = |name| {
        let game = terminal("Attic", name, "One two four", link, script);
        let last_line = green(&play(&game, "")).unwrap()[3] - 4;
        [107, last_line].map(|y| variable(&mut play(&game, &format!("click 105 {}", y + TOP)), "a"))
    };
    assert_eq!((clicks("The Church"), clicks("The Chapel")), ([1, 2], [2, 1]));
}

#[test]
fn cortez_s_subtitle_says_what_he_does() {
    let subtitle = |language, name: &str, [index, character]: [u16; 2], last_word: &str| {
        let text =
            "Nyo! So it was a good thing I didn't stick my head out the door to look for you";
        let line =
            format!("name = '{name}', index = {index}, text = \"{text}, then, {last_word}?\"");
        let more = format!(
            "lines.it = {{ {line}, who = 'cortez' }}\n[characters.cortez]\nindex = {character}"
        );
        screen(from_menu(&game(&more, "on enter { say it }"), language, "newGame\nframes 3"))
    };
    let [wrong, right] = ["si", "no"].map(|word| subtitle("en", "Other", [1, 1], word));
    assert_ne!(wrong, right);
    let name = "Cortez_Laying low #1";
    assert_eq!(subtitle("en", name, [1, 1], "si"), right);
    for (language, numbers) in [("de", [1, 1]), ("en", [2, 1]), ("en", [1, 2])] {
        assert_eq!(subtitle(language, name, numbers, "si"), wrong);
    }
}

/// The height of a capital in font 2, which `gui.ini` chooses.
fn capital_height(language: &str, settings: &str, face: &str, size: u32) -> i32 {
    let mut game = terminal("Attic", "Words", "H", "", "");
    game.add("gui.ini", format!("[Western]\nfont2={face}\nfontsize2={size}"));
    game.add("fonts/ARIAL.TTF", dejavu::sans::bold());
    game.add("fonts/SLURRY.TTF", dejavu::sans::bold());
    let session = from_menu(&game, language, &format!("{settings}\nnewGame\nframes 1"));
    green(&session).map(|[_, top, _, bottom]| bottom - top).unwrap()
}

#[test]
fn the_archive_computers_arial_is_never_below_14() {
    let height = |face, size| capital_height("de", "", face, size);
    assert_eq!([height("Arial", 11), height("aRIAL", 11)], [height("Slurry", 14); 2]);
    assert!(
        height("Slurry", 11) < height("Arial", 11) && height("Arial", 11) < height("Arial", 20)
    );
}

#[test]
fn an_english_edition_s_choice_of_fonts_is_ignored_unless_asked_for() {
    let (usual, chosen) =
        (capital_height("de", "", "Arial", 14), capital_height("de", "", "Slurry", 30));
    assert!(usual < chosen);
    assert_eq!(capital_height("en", "", "Slurry", 30), usual);
    assert_eq!(capital_height("en", "set use_font_settings true", "Slurry", 30), chosen);
}

#[test]
fn the_market_has_no_background_sounds_from_chapter_100() {
    let heard = |place: &str, chapter: i32| {
        let tone = "{ tone = 440, ms = 500 }";
        let more = format!(
            "name = '{place}'\nambience = {tone}\nsounds.bell = {tone}\n[levels.main]\nmusic = {tone}"
        );
        let game = game(&more, &format!("on enter {{ chapter = {chapter}; play bell }}"));
        play(&game, "").game().audio().voices.len()
    };
    assert_eq!([heard("Amongst Stalls", 100), heard("Amongst Stalls", 130)], [1, 1]);
    assert_eq!([heard("Amongst Stalls", 99), heard("Attic", 100)], [3, 3]);
}

#[test]
fn april_s_internal_name_is_not_shown() {
    let tooltip = |name: &str| {
        let game = game(
            &format!("hotspots.her = {{ name = '{name}', rect = [0, 0, 99, 99], look = 'Me.' }}"),
            "",
        );
        screen(play(&game, "move 50 80\nwait 2"))
    };
    assert_eq!(
        [tooltip("Default April PAT"), tooltip("default april pat")],
        [tooltip("April"), tooltip("April")]
    );
    assert_ne!(tooltip("Default April"), tooltip("April"));
}

#[test]
fn emma_s_misnamed_face_has_lip_sync() {
    let moves_lips = |material: &str| {
        let more = "markers.here = { at = [320, 340], facing = 'camera' }\n[characters.april]\nmouths = [GREEN]";
        let mut game = game(more, "on enter { put here; say \"Nothing ever happens here.\" }");
        edit_model(&mut game, |model| {
            model.materials.iter_mut().find(|it| it.name == "face").unwrap().name = material.into();
        });
        green(&play(&game, "frames 10")).is_some()
    };
    assert_eq!(["face", "faceEmma", "faceApril"].map(moves_lips), [true, true, false]);
}

/// April, all in one texture at one coordinate, and a mod's file with a red and a green texel.
fn shows_green_texel(texture: &str, in_mod: &[u8], u: f32) -> bool {
    let mut game = game("", "");
    edit_model(&mut game, |model| {
        model.materials.iter_mut().for_each(|material| material.texture = texture.into());
        let vertices = model.groups[0].batches.iter_mut().flat_map(|batch| &mut batch.vertices);
        vertices.for_each(|vertex| vertex.uv = Vec2::new(u, 0.5));
    });
    let mut header = [0_u32; 32];
    header[..5].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0, 1, 2]);
    header[20..26].copy_from_slice(&[0x40, 0, 24, 0xff_0000, 0xff00, 0xff]);
    let dds = [header.map(u32::to_le_bytes).as_flattened(), &[0, 0, 255, 0, 255, 0]].concat();
    for member in Xarc::parse(&game.files[GLOBAL]).unwrap().members {
        if let Some(name) = str::from_utf8(&member.name).ok().filter(|it| it.ends_with(".tm")) {
            game.add(format!("{name}.zip"), write_zip([(in_mod, &dds)]).unwrap());
        }
    }
    green(&play(&game, "")).is_some()
}

#[test]
fn emma_s_texture_is_found_in_a_mod_however_the_zip_spells_it() {
    let spellings = [b"pupp\xe6r.dds", b"pupp\x91r.dds", "puppær.dds".as_bytes(), b"pupp\x92r.dds"];
    let found = spellings.map(|name| shows_green_texel("puppær.bmp", name, 0.75));
    assert_eq!(found, [true, true, true, false]);
}

#[test]
fn textures_repeat_mirrored() {
    // Plain repetition fails the third and fourth, and clamping the last two.
    let is_green =
        [0.25, 0.75, 1.25, -0.25, 1.75, -0.75].map(|u| shows_green_texel("a.bmp", b"a.dds", u));
    assert_eq!(is_green, [false, true, true, false, false, true]);
}

/// A Windows executable whose bitmap 147, which is green, is said to lie at this address.
fn executable(bitmap_address: u32) -> Vec<u8> {
    let mut file = Writer::default();
    let mut words = |offset: usize, words: &[u32]| {
        file.0.resize(offset, 0);
        words.iter().for_each(|word| _ = file.u32(*word));
    };
    let (section, size) = (0x200, 0x58 + 1064 + 4 * 480);
    words(0, &[u32::from_le_bytes(*b"MZ\0\0")]);
    words(0x3c, &[0x40, u32::from_le_bytes(*b"PE\0\0"), 0x1_014c, 0, 0, 0, 0xe0, 0x10b]);
    words(0xb4, &[16, 0, 0, 0, 0, 0x1000, size]);
    words(0x140, &[size, 0x1000, size, section as u32]);
    for (level, entry) in [[2, 0x8000_0018], [147, 0x8000_0030], [0, 0x48]].iter().enumerate() {
        words(section + 0x18 * level + 12, &[0x1_0000, entry[0], entry[1]]);
    }
    words(section + 0x48, &[bitmap_address, size - 0x58]);
    words(section + 0x58, &[40, 4, 480, 0x8_0001, 0, 0, 0, 0, 0, 0, 0xff00]);
    words(section + size as usize, &[]);
    file.0
}

#[test]
fn steam_s_packed_executable_gives_a_plain_box() {
    let question = |name: &str, bitmap_address| {
        let mut game = game("", "");
        game.add(name, executable(bitmap_address));
        from_menu(&game, "en", "key alt+x")
    };
    assert!(green(&question("game.exe", 0x1058)).is_some());
    assert!(green(&question("GAME.DLL", 0x1058)).is_some());
    let steam = question("game.exe", 0x9_0000);
    assert_eq!((green(&steam), steam.game().faults().len()), (None, 0));
    let plain = steam.pixels().as_chunks().0.iter().filter(|it| **it == [26, 28, 57, 255]).count();
    assert!(plain > 10_000, "{plain}");
}

#[test]
fn a_sound_is_looked_for_as_ogg_and_a_missing_one_holds_nothing_up() {
    let heard = |stored: &str, loose: bool| {
        let mut game = game("sounds.it.silence = 50", "on enter { soundPlay it; a = 1 }");
        game.add(
            "45/00/xarc/bell.ovs",
            include_bytes!("../../../authoring/tests/source-v1/sound/hum.ogg"),
        );
        edit(&mut game, ROOM, Kind::SOUND, |sound| match &mut sound.payload {
            Payload::Sound(sound) => (sound.file, sound.loose) = (stored.into(), loose),
            _ => unreachable!(),
        });
        let mut session = stumble(&game, "");
        let heard = session.game().audio().voices.len() == 1;
        assert_eq!(
            (variable(&mut session, "a") == 0, session.game().faults().is_empty()),
            (heard, heard)
        );
        run(&mut session, "untilvar a 1");
        heard
    };
    for loose in [false, true] {
        assert_eq!(["bell.iss", "bell.isn", "bell.ssn"].map(|it| heard(it, loose)), [true; 3]);
        assert_eq!(["bell.sn", "gong.iss"].map(|it| heard(it, loose)), [false; 2]);
    }
}

#[test]
fn an_argument_without_a_payload_is_0() {
    let script =
        "on enter { a = 5; a = 77; b = 2; if isKnowledgeIntegerInRange(b, 77, 3) { b = 9 } }";
    let mut game = game("", script);
    play(&game, "expectvar a 77\nexpectvar b 2");
    edit(&mut game, ROOM, Kind::COMMAND, |resource| {
        let Payload::Command(command) = &mut resource.payload else { unreachable!() };
        let marked = |it: &&mut _| matches!(it, Argument::Integer(77) | Argument::OtherInteger(77));
        command.arguments.iter_mut().filter(marked).for_each(|it| *it = Argument::Zero);
    });
    play(&game, "expectvar a 0\nexpectvar b 9");
}

#[test]
fn a_layer_with_a_junk_scroll_factor_moves_with_the_backdrop() {
    let more = "backdrop = { size = [800, 365], colour = '#000040' }\nscrolls.aside = 10
        layers.near.front = true\nthings.it = { layer = 'near', picture = GREEN, at = [300, 0] }";
    let left = |factor: f32| {
        let mut game = game(more, "on enter { locationScrollSet aside }");
        edit(&mut game, ROOM, Kind::LAYER, |layer| match &mut layer.payload {
            Payload::Layer(layer) => layer.parallax = factor,
            _ => unreachable!(),
        });
        green_corner(&play(&game, "")).unwrap()[0]
    };
    assert_eq!([0.0, 10.5, -1.5, 4e8].map(left), [290; 4]);
    assert_eq!([10.0, -1.0].map(left), [190, 300]);
}

#[test]
fn a_walk_without_a_speed_goes_at_100() {
    let ticks = |speed: u32| {
        let more = "markers = { here = [100, 300], there = [400, 300] }\n[characters.april]";
        let script = "on enter { put here; walk there; a = 1 }";
        play(&game(&format!("{more}\nanimations.walk.speed = {speed}"), script), "untilvar a 1")
            .ticks()
    };
    assert!(ticks(0) == ticks(100) && ticks(100) < ticks(90));
}

#[test]
fn a_picture_called_noname_is_none() {
    let faults = |file: &str| {
        let mut game = game("things.it = { picture = GREEN, at = [50, 50] }", "");
        edit(&mut game, ROOM, Kind::IMAGE, |image| match &mut image.payload {
            Payload::Image(image) => image.file = file.into(),
            _ => unreachable!(),
        });
        let mut session = stumble(&game, "");
        assert_eq!(green(&session), None);
        run(&mut session, "frames 1");
        !session.game().faults().is_empty() || !session.game().check(&|_, _| ()).faults.is_empty()
    };
    assert_eq!(["noname", "noname.xmg", "nameless.xmg"].map(faults), [false, false, true]);
}

#[test]
fn a_frame_that_an_animation_lacks_is_ignored() {
    let stays_green = |frame: i32| {
        let script = format!("on enter {{ frame lamp 1; a = {frame}; frame lamp a }}");
        green(&play(&game("things.lamp = { frames = [RED, GREEN], steps = [] }", &script), ""))
            .is_some()
    };
    assert_eq!([2, 70_000, -1, 0].map(stays_green), [true, true, true, false]);
}

#[test]
fn a_bone_holds_its_last_key() {
    let pose = |moves_by: f32, moved_at: u32, steps| {
        let mut game = game("", "");
        edit_animation(&mut game, "idle", |idle| {
            let keys = &mut idle.tracks.iter_mut().find(|track| track.bone == 0).unwrap().keys;
            keys.push(keys[0]);
            (keys[1].time_ms, keys[1].position.y) = (moved_at, keys[0].position.y + moves_by);
        });
        screen(play(&game, steps))
    };
    let [first, last] = [0.0, 40.0].map(|height| pose(height, 1, "frames 1"));
    assert_eq!([pose(40.0, 500, "wait 1"), pose(40.0, 500, "wait 5")], [&*last; 2]);
    assert!(![first, last].contains(&pose(40.0, 500, "wait 0.2")));
}

#[test]
fn an_animation_for_another_skeleton_plays_without_blending() {
    let blends = |more_tracks: isize| {
        let mut game = game("", "on enter { wait 200; animate april.wave wait=false; a = 1 }");
        edit_animation(&mut game, "idle", |_| ());
        edit_animation(&mut game, "wave", |wave| {
            wave.tracks.sort_by_key(|track| track.bone);
            wave.tracks[0].keys[0].position.y += 40.0;
            let mut surplus = wave.tracks[0].clone();
            surplus.bone = wave.tracks.len() as u32;
            wave.tracks.resize(wave.tracks.len().strict_add_signed(more_tracks), surplus);
        });
        let steps = ["", "untilvar a 1\nframes 5", "untilvar a 1\nframes 20"];
        let [idle, soon, later] = steps.map(|steps| screen(play(&game, steps)));
        assert_ne!(idle, later);
        soon != later
    };
    assert_eq!([-1, 1, 0].map(blends), [false, false, true]);
}

#[test]
fn an_action_begun_while_hidden_is_kept() {
    let is_hurt = |script: &str| {
        let look = "picture = RED, animations.hurt = { frames = [GREEN] }";
        let script = format!("on enter {{ {script}; show beast }}");
        green(&play(&game(&format!("things.beast = {{ {look} }}"), &script), "")).is_some()
    };
    assert!(is_hurt("hide beast; playAnimation beast.hurt false"));
    assert!(!is_hurt("playAnimation beast.hurt false; hide beast"));
}

#[test]
fn a_sound_started_twice_is_stopped_once() {
    let script = "on enter { play duck; wait 99; play duck; a = 1; wait 99; stop duck; a = 2 }";
    let game = game("sounds.duck = { tone = 440, ms = 200, loop = true }", script);
    let voices = |steps| play(&game, steps).game().audio().voices.len();
    assert_eq!([voices("untilvar a 1"), voices("untilvar a 2")], [1, 0]);
}

/// The corners of a floor in two triangles, and those of a third that hangs before its right half.
const CORNERS: &str = "floor.vertices = [[200, 200], [440, 200], [440, 260], [200, 260],
    [360, 195, 200], [460, 195, 200], [440, 250, 200]]";

#[test]
fn a_click_off_the_floor_never_leads_to_face_0() {
    let goes_right = |faces: &str| {
        let more = format!("{CORNERS}\nfloor.faces = {faces}\nmarkers.here = [320, 225]");
        let game = game(&more, "on enter { put here }");
        position(&mut play(&game, "click 630 256\nsettle"))[0] > 0.0
    };
    assert_eq!(["[[0, 1, 2], [0, 2, 3]]", "[[0, 2, 3], [0, 1, 2]]"].map(goes_right), [false, true]);
}

#[test]
fn a_closed_face_hides_the_floor_behind_it() {
    let goal = |faces: &str, facade: &str| {
        let more = format!("{CORNERS}\nfloor.faces = {faces}\nmarkers.here = [250, 250]\n{facade}");
        let [x, y, _] =
            position(&mut play(&game(&more, "on enter { put here }"), "click 425 246\nsettle"));
        assert!(x > 0.0, "she stayed");
        [x, y]
    };
    let facade = |face| format!("zones.facade = {{ faces = [{face}], open = false }}");
    let behind = goal("[[0, 2, 3], [0, 1, 2]]", "");
    assert_ne!(goal("[[4, 5, 6], [0, 2, 3], [0, 1, 2]]", &facade(0)), behind);
    // Only a face that comes earlier in the file does.
    assert_eq!(goal("[[0, 2, 3], [0, 1, 2], [4, 5, 6]]", &facade(2)), behind);
}

#[test]
fn a_walker_on_an_edge_neither_sticks_nor_flickers() {
    let more = "coordinates = 'world'
        camera = { eye = [0, -600, 400], look_at = [0, 0, 0] }
        floor.vertices = [[-210, -130], [210, -130], [210, 130], [-210, 130]]
        floor.faces = [[0, 1, 2], [0, 2, 3]]
        markers = { here = [-100, 0], there = [100, 0] }";
    let mut game = game(more, "on enter { put here; walk there; a = 1 }");
    edit(&mut game, ROOM, Kind::BOOKMARK, |marker| match &mut marker.payload {
        Payload::Bookmark(it) => it.position = Vec2::new(105.0, 65.0) * it.position.x.signum(),
        _ => unreachable!(),
    });
    let (mut session, mut faces) = (play(&game, ""), Vec::new());
    for _ in 0..100 {
        run(&mut session, "frames 1");
        faces.push(position(&mut session)[2]);
    }
    faces.dedup();
    assert!(faces == [0.0] || faces == [1.0], "{faces:?}");
    assert_eq!(
        (variable(&mut session, "a"), &position(&mut session)[..2]),
        (1, &[105.0, 65.0][..])
    );
}

#[test]
fn tiny_things_are_easy_to_hit() {
    let is_hit = |[width, height]: [i32; 2], first: &str, [x, y]: [i32; 2]| {
        let outline = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>
            <rect width='{width}' height='{height}' fill='none' stroke='red' stroke-width='4'/></svg>"
        );
        let more = "things.twig = { picture = 'twig.svg', at = [100, 50] }
            [items.key]\nowned = true\npicture = { size = [40, 40], colour = '#808080' }";
        let script = format!(
            "on enter {{ {first} }}\non use twig {{ a = 1 }}\non use key with twig {{ a = 1 }}"
        );
        let game = build(&sources(more, &script).with("twig.svg", outline));
        variable(&mut play(&game, &format!("click {} {}", 100 + x, 50 + y + TOP)), "a") == 1
    };
    let in_the_hole = [[31, 60], [60, 31], [32, 32]].map(|size| is_hit(size, "", [15, 12]));
    assert_eq!(in_the_hole, [true, true, false]);
    let beside = [([31, 31], "hold key"), ([31, 32], "hold key"), ([31, 31], "")];
    assert_eq!(beside.map(|(size, first)| is_hit(size, first, [-10, 12])), [true, false, false]);
}

/// The base game with the items of its main menu renamed, and `VERSION INFO` given a text.
fn with_main_menu(rename: [&str; 2], version: &str) -> Built {
    let mut game = game("", "");
    edit(&mut game, MAIN_MENU, Kind::ITEM, |item| {
        if item.name == b"VERSION INFO" {
            item.visit_mut(&mut |part| {
                if let Payload::Image(image) = &mut part.payload {
                    (image.text, image.colour) = (version.into(), [0, 255, 0, 0]);
                }
            });
        }
        if item.name == rename[0].as_bytes() {
            item.name = rename[1].into();
        }
    });
    game
}

#[test]
fn a_main_menu_that_lacks_an_item_works_without_it() {
    let after = |rename, steps: &str| {
        let session = from_menu(&with_main_menu(rename, "1.0"), "sv", steps);
        assert_eq!(session.game().faults(), []);
        session
    };
    let opens_settings = |rename| {
        run(&mut after(rename, "click 60 350\nwait 1"), "dumpLocation").contains("OptionLocation")
    };
    assert_eq!([["", ""], ["Options", "Gone"]].map(opens_settings), [true, false]);
    let unused = ["VERSION INFO", "VERSION INFO REALLY"];
    assert!(green(&after(["", ""], "")).is_some() && green(&after(unused, "")).is_none());
    after(unused, "click 60 290\nuntil '45 00' location");
}

#[test]
fn the_broken_version_text_is_replaced() {
    let menu = |text, funcom| {
        screen(open_as(&with_main_menu(["", ""], text), |edition| edition.funcom = funcom).unwrap())
    };
    let mut right = with_main_menu(["", ""], "");
    edit(&mut right, MAIN_MENU, Kind::IMAGE, |image| match &mut image.payload {
        Payload::Image(image) if image.colour == [0, 255, 0, 0] => {
            image.text = b"\xa91999 Funcom".into()
        }
        _ => {}
    });
    let right = screen(open_as(&right, |edition| edition.funcom = false).unwrap());
    assert_eq!(menu("%s %d", true), right);
    assert_ne!(menu("%s %d", false), right);
}

#[test]
fn a_video_without_a_small_version_plays_at_full_size() {
    let ticks = |high: bool, small: &str| {
        let sources = sources("films.it.file = 'it.bik'", "on enter { film it; a = 1 }");
        let mut game = build(&sources.with("it.bik", VIDEO));
        let video = game.files.keys().find_map(|path| path.strip_suffix(".bbb")).unwrap();
        game.add(format!("{video}{small}.bbb"), SHORTER);
        let session = from_menu(
            &game,
            "en",
            &format!("set play_high_resolution_videos {high}\nnewGame\nuntilvar a 1"),
        );
        assert_eq!(session.game().faults(), []);
        session.ticks()
    };
    assert_eq!(ticks(false, "_other"), ticks(true, "_lo_res"));
    assert!(ticks(false, "_lo_res") < ticks(false, "_other"));
}

#[test]
fn the_prose_at_the_head_of_language_ini_is_skipped() {
    let question = |head: &str| {
        let mut game = game("", "");
        game.add("language.ini", format!("{head}[Language]\r\n358=&Ja\r\n"));
        screen(from_menu(&game, "de", "key alt+x"))
    };
    let prose = "To translate [carefully, write\r\n--\r\n[Language]\r\n358=Your word\r\n";
    assert_eq!(question(&format!("{prose}---\r\n")), question(""));
    assert_ne!(question(&format!("{prose}--\r\n")), question(""));
}
