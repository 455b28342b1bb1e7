//! Smacker anims and Bink videos in play.

use super::*;
use wayfarer_core::vfs::File;
use wayfarer_core::video::Video;

/// Three frames of 40x40: red, green and blue, each without its right half.
fn with_frames(sources: Sources) -> Built {
    let frame = |(number, colour)| {
        format!(
            "<g id='f{number}'><path d='M0 0h20v40H0Z M39 39h1v1h-1Z' fill='#{colour:06x}'/></g>"
        )
    };
    let frames: String = [RED, GREEN, BLUE].into_iter().enumerate().map(frame).collect();
    let svg =
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'>{frames}</svg>");
    build(&sources.with("art.svg", svg).with("hum.wav", level_wav(400, 8000)))
}

fn clip(keys: &str, script: &str) -> Play {
    let place = format!(
        "closeup = true\n[places.room.things.clip]\npicture = {{ size = [8, 8], colour = '#ffffff' }}
        [places.room.things.clip.animations.play]\nframes = 'art.svg#f*'\nvideo = true\n{keys}"
    );
    let script = format!(
        "script play {{ animate clip.play; count += 1 }}
        script pose {{ pose clip.play }}\n{script}"
    );
    Play::new_game(&with_frames(sources("variables.count = 0", &place, &script)))
}

/// Each colour with the number of ticks for which it shows.
fn runs(colours: &[Option<u32>]) -> Vec<(Option<u32>, usize)> {
    colours.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

#[test]
fn an_action_video_shows_each_frame_for_its_period_at_its_own_place() {
    let mut play = clip("loop = false\nframe_ms = 132\npositions = [[100, 50], [200, 60]]", "");
    let seen =
        play.start("play").watch(16, |it| (it.primary(), it.primary().and_then(|c| it.extent(c))));
    let colours: Vec<_> = seen.iter().map(|it| it.0).collect();
    let [(Some(RED), 3 | 4), (Some(GREEN), 4), (Some(BLUE), 4 | 5), (None, _)] = runs(&colours)[..]
    else {
        panic!("{:?}", runs(&colours));
    };
    assert_eq!(
        [0, 5, 9].map(|tick| seen[tick].1.unwrap()[..2].to_vec()),
        [[100, 50], [200, 60], [200, 60]]
    );
    play.run("expectvar count 1");
    // It starts from its first frame again.
    assert_eq!(play.start("play").primary(), Some(RED));
}

#[test]
fn a_rate_override_counts_unless_the_file_has_sound() {
    for (sound, ticks) in [("", 6), ("sound = 'hum.wav'", 3)] {
        let mut play = clip(&format!("frame_ms = 99\nfps = 5\n{sound}"), "");
        let seen = runs(&play.start("pose").watch(27, Play::primary));
        assert_eq!(seen[1..4], [GREEN, BLUE, RED].map(|colour| (Some(colour), ticks)));
    }
}

#[test]
fn the_key_colour_is_neither_drawn_nor_hit() {
    let place =
        "closeup = true\nthings.clip = { frames = 'art.svg#f0', video = true, at = [100, 100] }";
    let script = "on look clip { count += 1 }";
    let mut play = Play::new_game(&with_frames(sources("variables.count = 0", place, script)));
    assert!(
        is_near(play.scene().pixel(119, 110), RED) && is_near(play.scene().pixel(120, 110), GREY)
    );
    play.run("click 120 146; expectvar count 0; click 119 146; expectvar count 1");
}

#[test]
fn a_videos_sound_runs_without_a_break_and_stops_with_it() {
    let positions = |it: &Play| it.voices().first().map(|voice| voice.position_ms);
    let mut play = clip("frame_ms = 100\nsound = 'hum.wav'", "");
    let heard = play.start("pose").after("frames 1").watch(30, positions);
    assert!(heard.windows(2).all(|it| (it[0].unwrap() + 33) % 300 == it[1].unwrap()), "{heard:?}");
    assert_eq!(play.after("set sfx_volume 64").voices()[0].gain, 0.25);
    assert!(play.after("key F1").voices().is_empty());

    let mut play = clip("frame_ms = 100\nsound = 'hum.wav'\nloop = false", "");
    assert_eq!(play.start("pose").after("frames 3").voices().len(), 1);
    assert_eq!(play.after("wait 1").primary(), Some(BLUE));
    assert_eq!(positions(&play), None);
}

fn cinema() -> Built {
    let game = "variables.count = 0\nfilms.intro = { file = 'film.bik', name = 'The intro' }
        logo = 'film.bik'\ncredits = 'film.bik'\nmusic = { tone = 200, ms = 5000 }";
    let script = "script show { film intro; count += 1 }";
    build(&sources(game, "closeup = true", script).with("film.bik", BINK))
}

#[test]
fn a_video_fills_the_scene_on_black_with_its_sound_and_freezes_the_world() {
    let mut play = Play::new_game(&cinema());
    let music = play.after("move 300 200").start("show").voices()[0].position_ms;
    let video = Video::open(File::from_bytes("film", BINK.to_vec())).unwrap();
    for (ms, frame) in [(0, 0), (33, 0), (66, 1), (99, 1), (132, 1)] {
        // No cursor, no panel, and black through its alpha.
        let mut expected = Canvas::new();
        expected.picture(&video.frame(frame).unwrap(), wayfarer_stark::scene::SCENE);
        assert_eq!(play.after("frames 1").screen(), expected.render(640, 480), "{ms}");
        let [voice] = &play.voices()[..] else { panic!("not one voice") };
        assert_eq!((voice.position_ms, voice.sound.rate(), voice.gain), (ms, 11025, 0.75));
        play.run("expectvar count 0");
    }
    assert_eq!(play.after("frames 1; expectvar count 1").voices()[0].position_ms, music + 33);
}

#[test]
fn escape_skips_a_video_and_the_diary_shows_it_again() {
    let mut play = Play::new_game(&cinema());
    play.start("show").run("frames 1; keydown Escape; frames 1; expectvar count 1; keyup Escape");
    assert!(play.after("key F6").says("The intro"));
    assert!(play.after("pointer 210 68; press left; frames 2").texts().is_empty());
    assert!(play.after("wait 0.3; expectvar count 1").says("The intro"));
}

#[test]
fn the_logo_and_credits_return_to_the_main_menu() {
    let mut play = Play::open(&cinema());
    assert!(play.after("intro; frames 1").texts().is_empty());
    assert!(play.after("wait 0.3").says("Credits"));
    let mut shown = play.after("pointer 60 260; press left").watch(20, |it| it.says("Credits"));
    shown.dedup();
    assert_eq!(shown, [true, false, true]);
}

#[test]
fn a_small_video_is_tried_first_and_a_missing_one_ends_at_once() {
    let mut game = cinema();
    let path =
        game.files.keys().find(|it| it.contains("/film") && it.ends_with(".bbb")).unwrap().clone();
    let is_long = |game: &Built, high: bool| {
        let mut play = Play::new_game(game);
        play.after(&format!("set play_high_resolution_videos {high}")).start("show");
        play.run("frames 8; var count").trim() == "0"
    };
    assert!(!is_long(&game, false));
    let longer = include_bytes!("../../../tests/probe/game/global/xarc/0e02.bbb");
    game.add(path.replace(".bbb", "_lo_res.bbb"), longer.as_slice());
    assert_eq!([true, false].map(|high| is_long(&game, high)), [false, true]);

    game.files.remove(&path);
    let mut play = Play::new_game(&game);
    let faults = play.start("show").0.run("frames 1\nexpectvar count 1\nfaults").unwrap();
    assert!(faults.contains(&path), "{faults}");
}
