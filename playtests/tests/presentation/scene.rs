//! What the scene shows as time passes.

use super::*;
use wayfarer_stark::format::xrc::Kind;

const SQUARE: &str =
    "things.square = { picture = { size = [40, 40], colour = '#ff0000' }, at = [300, 100] }";
const WIDE: &str = "backdrop = { size = [900, 365], colour = '#404040' }";
/// A figure close by, whose coat is pure blue from every side.
const BLUE_FIGURE: &str = "characters.ada.figure = { coat = '#0000ff' }";
const LIT: &str = "ambient = '#ffffff'\nlights = {}\nshadows = false\ncamera.height = 200";

#[test]
fn a_fade_is_linear_covers_only_the_scene_and_ends_on_entry() {
    let place = "closeup = true\nbackdrop = { size = [640, 365], colour = '#c8c8c8' }";
    let script =
        "script out { fadeScene true 330 false }\nscript back { fadeScene false 165 false }
        script hold { fadeScene true 0 false }";
    let mut play = Play::new_game(&build(&sources("", place, script)));
    let panel = play.screen().cropped(0, 401, 640, 79);
    let tenths = |scene: Picture| (f32::from(scene.pixel(9, 9)[1]) / 20.0).round() as u8;
    assert_eq!(
        play.start("out").watch(12, |it| tenths(it.scene())),
        [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0, 0]
    );
    assert_eq!(play.screen().cropped(0, 401, 640, 79), panel);
    assert_eq!(play.start("back").watch(2, |it| tenths(it.scene())), [2, 4]);
    assert_eq!(tenths(play.scene_at(1, 0.5)), 3);
    assert_eq!(tenths(play.start("hold").after("wait 1").scene()), 4);
    assert_eq!(tenths(play.after("changeLocation 45 00").scene()), 10);
}

#[test]
fn a_rumble_shakes_pictures_by_a_pixel_about_their_scroll_and_leaves_figures() {
    let place = format!("{WIDE}\n{LIT}\n{SQUARE}\nscrolls.part = 100\nactors.ada.at = [500, 340]");
    let script = "script jump { locationScrollSet part }\nscript rumble { rumbleScene 1000 false }";
    let mut play = Play::new_game(&build(&sources(BLUE_FIGURE, &place, script)));
    let mut calm = Play(Session::new(play.start("jump").0.game().fork()));
    let mut corners = play.start("rumble").watch(28, |it| (it.extent(RED), it.extent(BLUE)));
    let figures = calm.after("frames 1").watch(28, |it| it.extent(BLUE));
    assert!(figures[0].is_some() && corners.iter().map(|it| it.1).eq(figures));
    let mut corners: Vec<_> = corners.drain(..).map(|it| it.0.unwrap()[..2].to_vec()).collect();
    corners.sort();
    corners.dedup();
    assert_eq!(corners, [[200, 100], [200, 101], [201, 100], [201, 101]]);
    assert_eq!(
        play.after("frames 4").watch(9, |it| it.extent(RED)),
        [Some([200, 100, 240, 140]); 9]
    );
}

#[test]
fn a_scripted_scroll_eases_and_is_drawn_between_ticks() {
    let place = format!("{WIDE}\n{SQUARE}\nscrolls = {{ left = 0, right = 260 }}");
    let script = "script reset { locationScrollSet left }\nscript pan { scroll right }";
    let mut play = Play::new_game(&build(&sources("", &place, script)));
    let left = |it: &Play| it.extent(RED).unwrap()[0];
    let path = play.start("reset").start("pan").watch(64, left);
    let steps: Vec<_> = path.windows(2).map(|pair| pair[0] - pair[1]).collect();
    // A sixteenth of the way to the nearer end, from 1 to 4.
    let expected = path.iter().map(|x| ((300 - x).min(x - 40) / 16).clamp(1, 4));
    assert!(steps.iter().copied().eq(expected.take(63)) && steps.contains(&4), "{path:?}");
    let at = |between| extent(&play.scene_at(2, between), RED).unwrap()[0];
    assert_eq!([0.0, 0.25, 1.0].map(at), [8, 6, 0].map(|behind| 2 * path[63] + behind));
    assert_eq!(left(play.after("wait 5")), 40);
}

#[test]
fn the_view_follows_a_walk_and_she_moves_between_ticks() {
    let place = format!(
        "{WIDE}\n{LIT}\n{SQUARE}\nmarkers = {{ near = [200, 340], far = [500, 340] }}
        actors.ada = {{ at = 'near', facing = 'right' }}\nscrolls.left = 0"
    );
    let script = "script reset { locationScrollSet left }";
    let mut play = Play::new_game(&build(&sources(BLUE_FIGURE, &place, script)));
    play.start("reset").run("click 500 376; wait 0.5");
    let at = |between| extent(&play.scene_at(2, between), BLUE).unwrap()[0];
    assert!(at(0.0) < at(0.5) && at(0.5) < at(1.0));
    // She stands at 500, and the view stops within 15 pixels of having her at 320.
    let scroll = 300 - play.after("wait 8").extent(RED).unwrap()[0];
    assert!((164..=168).contains(&scroll), "{scroll}");
}

#[test]
fn the_player_of_a_built_game_is_always_in_view() {
    let place = "backdrop = { size = [2400, 900], colour = '#404040' }
        ambient = '#ffffff'\nlights = {}\ncamera.height = 800
        markers = { near = [300, 860], far = [2000, 480] }\nactors.ada.at = 'near'";
    let script = "script dash { run far }\nscript jump { put near }";
    let game = build(&sources(BLUE_FIGURE, place, script));
    let vfs = Vfs::memory("game", game.files.clone()).unwrap();
    let edition = Edition { funcom: false, ..Edition::guess(&vfs) };
    let game = wayfarer_stark::create(vfs, edition, 1, Settings::default()).unwrap();
    let mut play = Play(Session::new(game));
    assert!(play.after("newGame; frames 3").extent(BLUE).is_some());
    let start = play.position();
    play.start("dash");
    for step in 0..20 {
        assert!(play.after("frames 15").extent(BLUE).is_some(), "{step}");
    }
    assert!(play.position().distance(start) > 1500.0);
    assert!(play.start("jump").extent(BLUE).is_some());
}

/// A figure that stands still in `idle`, and lies 100 cm further right in `wave`.
fn sliding_figure(script: &str) -> Play {
    use wayfarer_stark::format::asset::Animation;
    let place = format!("{LIT}\nactors.ada = {{ at = [200, 340], facing = 'away' }}");
    let mut game = build(&sources(BLUE_FIGURE, &place, script));
    let (global, mut wave) = ("global/global.xarc", Vec::new());
    edit(&mut game, global, |name, payload| match payload {
        Payload::Anim(anim) if name.eq_ignore_ascii_case("wave") => wave.clone_from(&anim.file),
        _ => {}
    });
    let mut archive = wayfarer_core::vfs::Xarc::parse(&game.files[global]).unwrap();
    let mut rest = None;
    for member in archive.members.iter_mut().filter(|it| it.name.ends_with(b".ani")) {
        let mut animation = rest.get_or_insert(Animation::read(&member.data).unwrap()).clone();
        animation.length_ms = 2000;
        animation.tracks.iter_mut().for_each(|track| track.keys.truncate(1));
        animation.tracks[0].keys[0].position.x = if member.name == wave { 100.0 } else { 0.0 };
        member.data = animation.write().unwrap();
    }
    game.add(global, archive.to_bytes().unwrap());
    let mut play = Play::new_game(&game);
    play.run("wait 0.5");
    play
}

#[test]
fn a_new_anim_waits_two_ticks_and_blends_in_over_300_ms() {
    let script = "script wave { animate ada.wave }
        script blink { animate ada.wave wait=false; wait ticks=0; itemSetActivity ada 1 false }
        script twitch { animate ada.stoop wait=false; wait ticks=0; animate ada.wave }";
    let mut play = sliding_figure(script);
    let left = |it: &Play| it.extent(BLUE).unwrap()[0];
    let home = left(&play);
    assert_eq!(play.start("blink").watch(6, left), [home; 6]);

    let path = play.start("wave").watch(15, left);
    let whole = (path[14] - home) as f32;
    assert!(whole > 100.0, "{path:?}");
    for (tick, x) in path.iter().enumerate() {
        let share = ((tick as f32 - 2.0) * 33.0 / 300.0).clamp(0.0, 1.0);
        assert!(((x - home) as f32 - whole * share).abs() < 2.5, "{path:?}");
    }

    // An anim that comes and goes during a blend holds it for a tick, and makes no jump.
    play.after("wait 3").start("wave").run("frames 5");
    let before = left(&play);
    let path = play.start("twitch").watch(3, left);
    assert!(path[0] == before && path.is_sorted() && path[2] < home + whole as i32, "{path:?}");
}

#[test]
fn lips_follow_their_shapes_skipping_the_first_and_holding_the_last() {
    let mouths = ["#ffffff", "#ff0000", "#00ff00", "#0000ff"]
        .map(|colour| format!("{{ size = [8, 8], colour = '{colour}' }}"));
    let game = format!("characters.ada.mouths = [{}]", mouths.join(", "));
    let place = format!("{LIT}\nactors.ada = {{ at = [320, 340], facing = 'camera' }}");
    let script = "script speak { say 'Hello.' }\nscript think { say 'Hello.' talk=false }";
    let mut game = build(&sources(&game, &place, &script.replace('\'', "\"")));
    edit(&mut game, ROOM, |_, payload| {
        if let Payload::LipSync(lips) = payload {
            // The set has `i`, `e`, `o` and `a`, and no `x`.
            lips.shapes = b"oexao".map(|shape| (shape.into(), 0)).into();
        }
    });
    let mut play = Play::new_game(&game);
    let mut seen = play.start("speak").after("frames 1").watch(20, Play::primary);
    let count = |colour| seen.iter().filter(|it| **it == Some(colour)).count();
    assert_eq!([RED, BLUE, GREEN].map(count), [4, 3, 10]);
    seen.dedup();
    assert_eq!(seen, [Some(RED), None, Some(BLUE), Some(GREEN)]);
    assert_eq!(play.after("wait 2").primary(), None);
    assert_eq!(play.start("think").watch(12, Play::primary), [None; 12]);
}

#[test]
fn props_and_texts_are_hit_where_they_are_drawn() {
    let place = format!(
        "{LIT}\nthings.crate = {{ model = {{ box = [60, 60, 60], colour = '#ff0000' }}, at = [320, 300] }}
        things.sign = {{ text = 'WWW', at = [20, 20], size = [300, 100], colour = '#00ff00' }}
        things.button = {{ text = ' ', at = [400, 20], size = [100, 50] }}
        actors.player = {{ at = [600, 340] }}"
    );
    let script = "on look crate { hit = 1 }\non look sign { hit = 2 }\non look button { hit = 3 }
        script reset { hit = 0; put player far }";
    let place = format!("{place}\nmarkers.far = [600, 340]");
    let mut play = Play::new_game(&build(&sources("variables.hit = 0", &place, script)));
    let ([left, top, right, bottom], sign) =
        (play.extent(RED).unwrap(), play.extent(GREEN).unwrap());
    for (x, y, hit) in [
        (320, top + 2, 1),
        (320, top - 3, 0),
        (left + 4, bottom - 30, 1),
        (right + 3, bottom - 30, 0),
        (sign[2] - 1, 39, 2),
        (sign[2] + 4, 30, 0),
        (30, 40, 0),
        (499, 69, 3),
        (500, 69, 0),
    ] {
        let found = play.start("reset").run(&format!("click {x} {}; var hit", y + 36));
        assert_eq!(found.trim(), hit.to_string(), "{x}, {y}");
    }
}

#[test]
fn effects_move_keep_to_their_boxes_and_obey_the_setting() {
    for kind in ["bubbles", "fireflies", "fish"] {
        let place = format!(
            "closeup = true\nthings.effect = {{ particles = '{kind}', at = [100, 50], size = [120, 90],
            count = 40, colour = '#ff0000' }}"
        );
        let mut play = Play::new_game(&build(&sources("", &place.replace(",\n", ","), "")));
        let [left, top, right, bottom] = play.after("wait 2").extent(RED).expect(kind);
        assert!(left >= 100 && top >= 50 && right <= 220 && bottom <= 140, "{kind}");
        assert_ne!(play.scene(), play.after("frames 1").scene(), "{kind}");
        assert_eq!(play.after("key p").scene(), play.after("frames 1").scene(), "{kind}");
        assert_eq!(play.after("set enable_special_effects false").extent(RED), None);
    }
}

#[test]
fn a_large_frame_has_finer_figures_and_text_and_drawing_changes_nothing() {
    let place = format!(
        "{LIT}\nactors.ada.at = [320, 340]\nthings.sign = {{ text = 'W', colour = '#00ff00' }}"
    );
    let play = Play::new_game(&build(&sources(BLUE_FIGURE, &place, "")));
    let (hash, large) = (play.0.game().hash(), play.scene_at(4, 1.0));
    for colour in [BLUE, GREEN] {
        // Enlarged from 640x480, it would have no block of 4x4 with both its colour and the grey.
        let [left, top, right, bottom] = extent(&large, colour).unwrap().map(|edge| edge / 4);
        let blocks = (top..bottom).flat_map(|y| (left..right).map(move |x| (4 * x, 4 * y)));
        let blocks = blocks.map(|(x, y)| large.cropped(x, y, 4, 4));
        let edges = blocks.filter(|it| extent(it, colour).and(extent(it, GREY)).is_some());
        assert!(edges.count() > 20);
    }
    assert_eq!(play.0.game().hash(), hash);
}

#[test]
fn a_figure_floats_and_sways_in_time_without_leaving_its_place() {
    let script = "script float { floatScene 1320 200 0 }\nscript sway { swayScene 1320 40 100 0 }";
    for (name, edge, first) in [("float", 1, -1), ("sway", 2, 1)] {
        let mut play = sliding_figure(script);
        let (home, place) = (play.extent(BLUE).unwrap()[edge], play.position());
        play.start(name).run("frames 9");
        let quarters = [(); 4].map(|()| {
            let moved = play.extent(BLUE).unwrap()[edge] - home;
            assert_eq!(play.after("frames 10").position(), place);
            (moved / 8).signum()
        });
        assert_eq!(quarters, [first, 0, -first, 0], "{name}");
    }
}

#[test]
fn the_settings_turn_off_shadows_and_the_fine_model() {
    let place = "camera.height = 200\nactors.ada.at = [320, 340]";
    let mut game =
        build(&sources("characters = { ada = {}, bob.figure.coat = '#0000ff' }", place, ""));
    // Bob's mesh becomes Ada's coarse one.
    let meshes = |item: &Resource| item.children.iter().position(|it| it.kind == Kind::BONES_MESH);
    game.edit_tree("global/global.xarc", |level| {
        let mut bobs = None;
        level.visit_mut(&mut |item: &mut Resource| {
            if let Some(at) = meshes(item).filter(|_| item.name == b"bob") {
                bobs = Some(item.children[at].clone());
            }
        });
        level.visit_mut(&mut |item: &mut Resource| {
            if let Some(at) = meshes(item).filter(|_| item.name == b"ada") {
                let name = [&item.children[at].name[..], b"_LO_RES"].concat();
                item.children.push(Resource { name, index: 99, ..bobs.take().unwrap() });
            }
        });
    })
    .unwrap();
    let mut play = Play::new_game(&game);
    let is_blue = |it: &Play| it.scene().pixels().iter().any(|it| it[2] > 100 && it[0] < 9);
    assert!(play.extent(0x20_2020).is_some() && !is_blue(&play));
    assert!(is_blue(play.after("set enable_high_resolution_models false")));
    let shadow =
        |it: &Play| it.scene().pixels().iter().filter(|it| is_near(**it, 0x20_2020)).count();
    let with = shadow(&play);
    assert!(shadow(play.after("set enable_shadows false")) < with / 4);
}

#[test]
fn a_thing_on_a_path_glides_between_ticks() {
    let path = "paths.across = { screen = true, points = [[300, 100], [600, 100]], speed = 300 }";
    let place = format!("closeup = true\n{SQUARE}\n{path}");
    let mut play =
        Play::new_game(&build(&sources("", &place, "script go { follow square across }")));
    let left = |it: &Play, between| extent(&it.scene_at(2, between), RED).unwrap()[0];
    let before = left(play.start("go").after("frames 4"), 1.0);
    play.run("frames 1");
    let [start, middle, end] = [0.0, 0.5, 1.0].map(|between| left(&play, between));
    assert!(start == before && end >= start + 18 && (2 * middle - start - end).abs() <= 2);
}
