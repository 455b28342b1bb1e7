//! What is heard, as the mixer gives it.

use super::*;
use wayfarer_core::audio;

/// A game with the sound `hum`, a second of the level 8000, and these further keys for it.
fn game(keys: &str, script: &str) -> Built {
    let place = format!(
        "closeup = true\nsounds.hum = {{ file = 'hum.wav', format = 'pcm', {keys} }}
        [places.hall]\nindex = 1\ncloseup = true"
    );
    let script = format!("script hum {{ play hum }}\n{script}");
    build(&sources("", &place, &script).with("hum.wav", level_wav(1000, 8000)))
}

impl Play {
    /// The left and right level in the middle of this tick.
    fn level(&self) -> [i16; 2] {
        let mut samples = Vec::new();
        audio::mix(&self.voices(), self.0.ticks(), &mut samples);
        [samples[1400], samples[1401]]
    }

    /// For how many of the next hundred ticks something is heard.
    fn ticks_heard(&mut self) -> usize {
        self.watch(100, |it| !it.voices().is_empty()).iter().filter(|heard| **heard).count()
    }
}

#[test]
fn each_kind_follows_its_own_volume_and_pan_lowers_the_far_side() {
    for (kind, level) in [("voice", 4000), ("effect", 2000), ("music", 1000)] {
        let mut play =
            Play::new_game(&game(&format!("kind = '{kind}', volume = 0.5, pan = 0.75"), ""));
        assert_eq!(play.start("hum").level(), [750, 3000]);
        play.run("set speech_volume 256; set sfx_volume 128; set music_volume 64");
        assert_eq!(play.level(), [level / 4, level]);
    }
}

#[test]
fn a_sound_has_one_voice_and_a_loop_lasts_as_its_data_says() {
    for (keys, ticks) in
        [("loop = false", 31), ("loop = 2000", 61), ("loop = 500", 16), ("loop = true", 100)]
    {
        assert_eq!(Play::new_game(&game(keys, "")).start("hum").ticks_heard(), ticks, "{keys}");
    }
    let mut play = Play::new_game(&game("loop = true", ""));
    assert_eq!(play.start("hum").after("frames 3").start("hum").voices().len(), 1);
    // No sample is lost at the seam.
    for _ in 0..35 {
        let mut samples = Vec::new();
        audio::mix(&play.after("frames 1").voices(), play.0.ticks(), &mut samples);
        assert!(samples.iter().all(|sample| *sample == 6000));
    }
}

#[test]
fn a_background_sound_starts_by_itself_repeats_and_stops_on_leaving() {
    let mut play = Play::new_game(&game("background = true", ""));
    assert_eq!(play.ticks_heard(), 100);
    assert_eq!(play.after("changeLocation 45 01").ticks_heard(), 0);
}

#[test]
fn menus_and_pause_hold_a_sound_where_it_is() {
    let mut play = Play::new_game(&game("loop = true", ""));
    for key in ["F1", "p"] {
        let before = play.start("hum").voices()[0].position_ms;
        assert_eq!(play.after(&format!("keydown {key}; keyup {key}; frames 1")).ticks_heard(), 0);
        let after = play.after(&format!("keydown {key}; keyup {key}; frames 1")).voices();
        assert_eq!(after[0].position_ms, before + 33, "{key}");
    }
}

#[test]
fn a_change_is_linear_and_moves_only_while_the_sound_plays() {
    let script = "script away { soundChange hum 0 0 330 false }\nscript hush { stop hum }
        script left { soundChange hum 50 -100 5000 false }";
    let game = game("loop = true", script);
    let mut play = Play::new_game(&game);
    let tenths = |it: &Play| (f32::from(it.level()[0]) / 600.0).round() as u8;
    let fade = play.start("hum").start("away").after("frames 1").watch(4, tenths);
    assert!(matches!(fade[..], [9, 8, 7, 6] | [8, 7, 6, 5]), "{fade:?}");
    // While an unfinished fade waits, another change is ignored.
    let resumed = tenths(play.start("hush").after("wait 1").start("left").start("hum"));
    assert!((fade[3] - 2..=fade[3]).contains(&resumed), "{resumed}");
    assert_eq!(play.after("wait 1").level(), [0, 0]);
    // With none waiting, it is made at once.
    assert_eq!(Play::new_game(&game).start("left").start("hum").level(), [3000, 0]);
}

#[test]
fn footsteps_come_from_the_nearest_scope_at_each_footfall() {
    let game =
        "footsteps = { tone = 100, ms = 50 }\ncharacters.ada.animations.walk.footfalls = [100]";
    let places =
        "markers.far = [600, 340]\nactors.ada.at = [40, 340]\nfootsteps = { tone = 100, ms = 90 }
        [places.hall]\nindex = 1\nmarkers.far = [600, 340]\nactors.ada.at = [40, 340]";
    let game = build(&sources(game, places, ""));
    for (location, length) in [("00", 90), ("01", 50)] {
        let mut play = Play::new_game(&game);
        play.run(&format!("changeLocation 45 {location}; frames 3; click 600 376"));
        let started = |it: &Play| {
            it.voices().iter().find(|it| it.position_ms == 0).map(|it| it.sound.duration_ms())
        };
        let steps: Vec<_> = (0..)
            .zip(play.watch(110, started))
            .filter_map(|(tick, it)| Some((tick, it?)))
            .collect();
        assert!(steps.len() >= 3 && steps.iter().all(|it| it.1.abs_diff(length) < 3), "{steps:?}");
        let gaps: Vec<i32> = steps.windows(2).map(|it| it[1].0 - it[0].0).collect();
        assert!(gaps.iter().all(|gap| *gap > 20 && gap.abs_diff(gaps[0]) <= 1), "{steps:?}");
    }
}

#[test]
fn an_ogg_file_stands_in_for_the_sound_that_the_data_names() {
    let mut game = game("loop = false", "");
    let path = layers::files_ending(&game, "45/00/", ".iss").remove(0);
    game.files.remove(&path);
    game.add(
        path.replace(".iss", ".OVS"),
        include_bytes!("../../../authoring/tests/source-v1/sound/hum.ogg").as_slice(),
    );
    let mut play = Play::new_game(&game);
    assert!(play.start("hum").watch(5, Play::level).iter().any(|level| *level != [0, 0]));
}

#[test]
fn the_main_menus_loop_ignores_its_stored_duration_and_ends_with_the_menu() {
    let mut game = build(&sources("title_music = { tone = 200, ms = 300 }", "closeup = true", ""));
    let menu = layers::files_ending(&game, "static/", ".xarc");
    let menu = menu.iter().find(|it| it.to_lowercase().contains("mainmenu")).unwrap();
    edit(&mut game, menu, |_, payload| {
        if let Payload::Sound(sound) = payload {
            (sound.loops_forever, sound.loop_ms) = (false, 0);
        }
    });
    let mut play = Play::open(&game);
    assert_eq!(play.ticks_heard(), 100);
    assert_eq!(play.after("click 60 290; wait 1").ticks_heard(), 0);
}
