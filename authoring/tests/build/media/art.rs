//! JPEG files, what drawings link to, and pictures of the wrong size.

use super::*;
use base64::Engine;
use wayfarer_authoring::build::Art;

/// By Pillow: 32x16, blue, with a red top-left quarter.
pub const CORNER: &[u8] = include_bytes!("corner.jpg");
/// By Pillow: progressive, with one channel, whose value is 100.
const GREY: &[u8] = include_bytes!("grey.jpg");
const RED: &[u8] = include_bytes!("red.gif");

fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>{content}</svg>")
}

fn image(link: &str) -> String {
    svg(&format!("<image width='8' height='8' href='{link}'/>"))
}

fn embedded(kind: &str, bytes: &[u8]) -> String {
    image(&format!("data:{kind};base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes)))
}

fn with_drawing(drawing: &str) -> Sources {
    tiny("items.a.picture = 'art/a.svg'\nitems.b.picture = 'art/a.svg'", "")
        .with("art/a.svg", drawing)
        .with("art/grün 1.jpg", GREY)
        .with("art/red.gif", RED)
        .with("art/cut.gif", &RED[..20])
        .with("art/cut.jpg", &CORNER[..CORNER.len() - 12])
        .with("art/cut.png", &b"\x89PNG\r\n\x1a\n"[..])
        .with("art/old.bmp", "BM")
        .with("art/inner.svg", image("red.gif"))
}

#[test]
fn a_jpeg_stands_as_its_camera_says() {
    // Exif's orientations, with the corner in which each shows the stored top-left one.
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (1, 0), (1, 1), (0, 1)];
    for (orientation, (right, bottom)) in (1..=8_u8).zip(corners) {
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let file = [&CORNER[..2], exif, &[orientation, 0, 0, 0, 0, 0, 0], &CORNER[2..]].concat();
        let art = Art::from_pixels(&file, "a.jpg").unwrap();
        assert_eq!(art.size.to_array(), if orientation < 5 { [32, 16] } else { [16, 32] });
        let picture = art.draw(1).unwrap();
        let [red, _, blue, _] = picture.pixel(right * (art.size.x - 1), bottom * (art.size.y - 1));
        assert!(red > 240 && blue < 15, "{orientation}");
    }
    let grey = Art::from_pixels(GREY, "a@2x.jpeg").unwrap();
    assert_eq!((grey.size.x, grey.draw(1).unwrap().pixel(1, 1)), (4, [100, 100, 100, 255]));
    assert_eq!(warnings(&tiny("items.a.picture = 'a.jpg'", "").with("a.jpg", CORNER)), "");
}

#[test]
fn a_picture_in_a_drawing_is_shown_however_it_is_named() {
    for (drawing, red) in [
        (image("gr%C3%BCn%201.jpg"), 100),
        (image("../art/red.gif"), 255),
        (embedded("image/png", GREY), 100),
        (embedded("application/octet-stream", embedded("image/gif", RED).as_bytes()), 255),
    ] {
        let art = Art::read(&with_drawing(&drawing), "art/a.svg").unwrap();
        assert_eq!(art.draw(1).unwrap().pixel(4, 4)[0], red, "{drawing}");
        assert!(art.omissions.is_empty(), "{drawing}");
    }
}

#[test]
fn a_picture_in_a_drawing_that_cannot_be_shown_is_an_error() {
    for (drawing, expected) in [
        (image("old.bmp"), "old.bmp: not a PNG, JPEG or SVG picture"),
        (image("cut.gif"), "cut.gif: the picture is damaged"),
        (image("cut.jpg"), "cut.jpg: not a valid JPEG file"),
        (image("cut.png"), "cut.png: not a valid PNG file"),
        (image("inner.svg"), "cannot link to `red.gif`"),
        (image("a.svg"), "cannot link to `a.svg`"),
        (image("file:///home/a.png"), "by a relative path"),
        (embedded("image/bmp", b"BM"), "an embedded picture: not a PNG"),
    ] {
        let error = Art::read(&with_drawing(&drawing), "art/a.svg").err().expect(expected);
        assert_says(&error.to_string(), expected);
    }
}

#[test]
fn what_a_drawing_loses_is_said_once() {
    for (content, expected) in [
        ("<use href='b.svg#tree'/>", "the link to `b.svg#tree` is not followed"),
        ("<use href='#tree'/>", "nothing has the id `tree`"),
        ("<path d='M0 0h8v8z' style='fill:url(#sky)'/>", "nothing has the id `sky`"),
        ("<flowRoot><flowPara>Inn</flowPara></flowRoot>", "flowed text is not drawn"),
        ("<image href='data:image/png;base64,?'/>", "embedded data is damaged"),
    ] {
        assert_says(&warnings(&with_drawing(&svg(content))), expected);
    }
    let sound = "<path id='p' d='M0 0h8v8z'/><a href='https://example.org'><use href='#p'/></a>";
    assert_eq!(warnings(&with_drawing(&svg(sound))), "");
}

#[test]
fn a_picture_of_the_wrong_size_gets_a_warning() {
    for (manifest, expected) in [
        ("places.room.backdrop.size = [320, 200]", "320x200, and leaves part of the scene black"),
        ("places.room = { closeup = true, backdrop.size = [640, 480] }", "does not scroll"),
        ("items.a.picture.size = [128, 20]", "128x20, but an item has room for 64x64"),
        ("cover = 'a.svg'", "8x8, and is stretched"),
    ] {
        assert_says(&warnings(&tiny(manifest, "").with("a.svg", svg(""))), expected);
    }
}
