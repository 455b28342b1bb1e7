//! Text. The sample's glyphs are 6 by 8, and the last column of each is empty.

use super::*;

const NEW: Speech = Speech { continues: false, drawn: true };

fn style(x: i32, y: i32, centred: bool) -> Style {
    Style { position: Point::new(x, y), right: 319, colour: 200, charset: 1, centred }
}

fn speak(set: &mut Set, style: Style, text: &[u8], speech: Speech) -> usize {
    let (graphics, scene) = set.parts();
    let count = graphics.text.speak(&mut graphics.screen, scene, style, text, speech);
    set.frame();
    count
}

fn print(set: &mut Set, style: Style, text: &[u8], layer: Layer) -> [i16; 4] {
    let (graphics, scene) = set.parts();
    let printed = graphics.text.print(&mut graphics.screen, scene, style, text, layer);
    set.frame();
    printed.extent.into()
}

/// The first and last column of the bars of the glyphs in a row.
fn bars(set: &Set, y: i32) -> Option<(i32, i32)> {
    let mut columns = (0..WIDTH).filter(|&x| set.at(x, y) == 200);
    Some((columns.next()?, columns.next_back()?))
}

#[test]
fn a_width_is_one_more_than_the_advances_of_the_first_line() {
    let set = Set::new(Version::V5);
    let width = |text: &[u8]| set.graphics.text.width(&set.data, text);
    assert_eq!(
        [b"ab@@", &b"ab\xff\x01c"[..], b"a\xff\x0c\x07\0b", b"a\xff\x08  bc"].map(width),
        [13; 4]
    );
}

#[test]
fn speech_wraps_at_spaces_and_centres_each_line() {
    let mut set = Set::new(Version::V6);
    // The limit is twice 39, which the second space passes.
    assert_eq!(speak(&mut set, style(279, 30, true), b"abcde fghijk lmno", NEW), 16);
    assert_eq!([30, 38].map(|y| bars(&set, y)), [Some((243, 313)), Some((267, 289))]);
}

#[test]
fn speech_lies_over_the_room_until_the_next_and_can_be_continued() {
    let mut set = Set::new(Version::V6);
    let before = set.pixels();
    speak(&mut set, style(10, 30, false), b"ab", NEW);
    assert_eq!(set.graphics.screen.pixel(Point::new(10, 30)), Some(chequer(10, 30 - TOP)));
    speak(&mut set, style(10, 30, false), b"c", Speech { continues: true, ..NEW });
    assert_eq!(bars(&set, 30), Some((10, 26)));
    assert_eq!(speak(&mut set, style(10, 30, false), b"de", Speech { drawn: false, ..NEW }), 2);
    assert!(set.changed(&before).is_empty() && !set.graphics.screen.speech_showing());
}

#[test]
fn restoring_the_room_takes_speech_away_only_above_the_last_rows() {
    for (bottom, expected) in [(30 + TOP, Some((10, 14))), (31 + TOP, None)] {
        let mut set = Set::new(Version::V5);
        speak(&mut set, style(10, 30, false), b"a", NEW);
        let (graphics, scene) = set.parts();
        graphics.screen.restore(scene, Rect::new(0, 30, 99, bottom), 0);
        set.frame();
        assert_eq!(bars(&set, 30), expected);
    }
}

#[test]
fn erasing_speech_in_the_text_band_clears_all_of_that() {
    let mut set = Set::new(Version::V4);
    print(&mut set, style(200, 8, false), b"kept?", Layer::Front);
    speak(&mut set, style(0, 0, false), b"a", NEW);
    assert!(bars(&set, 8).is_some());
    speak(&mut set, style(0, 0, false), b"b", NEW);
    assert_eq!(bars(&set, 8), None);
}

#[test]
fn the_extent_of_a_text_leaves_out_trailing_spaces_and_glyphs_that_do_not_fit() {
    let set = &mut Set::new(Version::V5);
    assert_eq!(print(set, style(10, 150, false), b"ab  ", Layer::Verb), [10, 150, 22, 158]);
    assert_eq!(print(set, style(305, 150, false), b"abc", Layer::Verb), [305, 150, 317, 158]);
    assert_eq!(print(set, style(-90, 150, false), b"abc", Layer::Verb), [0; 4]);
    assert_eq!(print(set, style(50, 150, true), b"ab\xff\x01cd", Layer::Front), [37, 150, 56, 166]);
    assert_eq!(print(set, style(10, 150, false), b"", Layer::Verb), [10, 150, 16, 158]);
    assert_eq!(
        print(&mut Set::new(Version::V4), style(10, 150, false), b" ", Layer::Verb),
        [10, 150, 10, 150]
    );
}

#[test]
fn text_in_the_background_outlasts_an_actor() {
    for (layer, expected) in [(Layer::Front, None), (Layer::Back, Some((96, 100)))] {
        let mut set = Set::new(Version::V6);
        print(&mut set, style(96, TOP + 100, false), b"a", layer);
        set.pose(100, 120, |_, _| {});
        set.pose(250, 120, |_, _| {});
        assert_eq!(bars(&set, TOP + 100), expected);
    }
}

#[test]
fn only_later_versions_take_a_charsets_own_colours() {
    // The second row of `a` has the value 2.
    for (version, expected) in [(Version::V4, 0), (Version::V5, 2)] {
        let mut set = Set::new(version);
        set.graphics.screen.fill_box(Point::new(0, 150), Point::new(50, 170), 99);
        print(&mut set, style(10, 150, false), b"a", Layer::Verb);
        assert_eq!(set.at(10, 151), expected);
        set.graphics.text.set_colours(1, &[0, 0, 44]);
        print(&mut set, style(10, 150, false), b"a\xff\x0c\x07\0a", Layer::Verb);
        assert_eq!([set.at(10, 151), set.at(16, 150)], [44, 7]);
    }
}
