//! Damaged resources end in an error or a blank, and soon.

use super::*;
use crate::gfx::format::{Cursor, Font, Palette, Scale, View, picture};
use crate::gfx::sprite::{self, Sprite};
use crate::gfx::{Point, text, video};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wayfarer_core::ErrorKind;

/// `sound` with a few bytes changed and perhaps its end cut off.
fn spoiled(sound: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let length = sound.len();
    let byte = prop_oneof![any::<u8>(), Just(0), Just(255), Just(127)];
    (vec((0..length, byte), 1..4), 0..3 * length).prop_map(move |(changes, end)| {
        let mut data = sound.clone();
        changes.into_iter().for_each(|(at, byte)| data[at] = byte);
        data.truncate(end);
        data
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_commands_stay_in_the_picture_window(
        commands in vec((0xF0..=0xFEu8, vec(prop_oneof![0..9u8, 0..0xF0u8], 0..12)), 0..12),
        bitmap: bool,
    ) {
        let stream = commands.into_iter().flat_map(|(command, operands)| [vec![command], operands]);
        let mut data: Vec<u8> = stream.flatten().collect();
        if bitmap {
            data.splice(..0, [0x26, 0]);
        }
        for rules in [ega(), vga()] {
            let still = picture::render(&data, &rules, None);
            prop_assert!(still.maps.priority.iter().all(|&priority| priority <= 15));
            prop_assert!(still.maps.control[..3200].iter().all(|&control| control == 0));
        }
    }

    #[test]
    fn a_damaged_view_can_be_drawn_anywhere_at_any_scale(
        old in spoiled(views::ega_view(&[1; 128])),
        new in spoiled(views::sci11_view(1)),
        (x, y) in (-400..400, -400..400),
        scale in prop_oneof![Just(128), any::<i16>(), 0..300i16],
    ) {
        let colour_maps = Rules::usual(Version::Sci1Ega, ViewFormat::Ega);
        for (rules, data) in [(colour_maps, &old), (vga(), &old), (sci11(), &new)] {
            let (mut screen, assets) = game(rules, vec![(Kind::View, 0, data.clone())]);
            let cel = assets.view(0).cel(1, 0);
            prop_assert_eq!(cel.pixels.len(), (cel.width * cel.height) as usize);
            let scale = Scale { x: scale, y: scale };
            let rect = cel.scaled_rect(Point::new(x, y), scale);
            sprite::draw(&mut screen, &assets, &Sprite { rect, scale, ..Sprite::new(0, 1, 0) });
            prop_assert!(screen.maps.visual[..3200].iter().all(|&colour| colour == 0));
        }
    }

    #[test]
    fn any_text_in_a_damaged_font_fits_the_width_it_was_given(
        data in spoiled(font(7, 8)),
        text in "[ab |cfr01\r\n]{0,30}",
        width in 1..40,
    ) {
        let (mut screen, assets) = game(sci11(), vec![(Kind::Font, 0, data)]);
        prop_assert_eq!(text::measure(&screen, &assets, text.as_bytes(), None, width).width, width);
        let text_box = text::TextBox::new(Rect::new(300, 180, 300 + width, 0), 1.into(), None);
        text::draw_box(&mut screen, &assets, text.as_bytes(), text_box);
    }

    #[test]
    fn a_damaged_video_ends(file in spoiled(effects::video_file())) {
        let (mut screen, _) = game(sci11(), vec![]);
        if video::start(&mut screen, &file, 1).is_ok() {
            let frames = (0..=u16::MAX).take_while(|_| video::advance(&mut screen, &file) == Ok(true));
            prop_assert!(frames.count() <= u16::from_le_bytes([file[0], file[1]]).into());
        }
    }

    #[test]
    fn other_formats_take_any_bytes(data in spoiled(palette(250, &[[1, 2, 3]; 9]))) {
        prop_assert!(Palette::parse(&data).used().count() <= 9);
        prop_assert!(Cursor::parse(&data, &ega()).is_err());
        prop_assert!(Font::parse(&data).unwrap_or_default().glyphs.len() <= 256);
    }
}

#[test]
fn a_picture_that_would_take_long_is_refused() {
    let mut data = vec![0xF1, 0xF2, 1];
    (0..200).for_each(|_| data.extend([0xF9, 0x17, 0xFD, 0, 99, 99].iter().chain(&[0; 800])));
    let damage = picture::render(&data, &ega(), None).damage.unwrap();
    assert_eq!(damage.kind(), ErrorKind::Limit);
}

#[test]
fn a_view_that_would_be_huge_is_refused() {
    let damage = View::parse(&view(0, [30_000, 30_000], &[0, 0, 0], &[]), &ega()).damage.unwrap();
    assert_eq!(damage.kind(), ErrorKind::Limit);
}

#[test]
fn a_picture_that_is_cut_short_keeps_what_it_drew() {
    let still = picture::render(&[0xF0, 4, 0xF8, 0, 0, 0, 0xF6, 0], &ega(), None);
    assert_eq!(extent(&still.maps.visual, 4), Some(Rect::new(0, 10, 320, 200)));
    assert!(still.damage.unwrap().to_string().contains("a point at byte 0x7"));
}
