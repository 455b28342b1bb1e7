//! Views and pictures whose run lengths and pixels were stored apart, so as to pack better.

use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result};

const CEL_HEADER: usize = 7;
const COLOURS: usize = 1024;
/// The command that sets a picture's palette: its code, a mapping, a stamp and the colours.
const PALETTE_COMMAND: usize = 2 + 256 + 4 + COLOURS;
/// The command that draws a picture's cel, up to its data.
const CEL_COMMAND: usize = 15;

/// How many bytes of pixels go with a control byte.
fn pixels_of(control: u8) -> usize {
    match control {
        ..0x80 => control.into(),
        0x80..0xc0 => 1,
        0xc0.. => 0,
    }
}

/// Appends `length` bytes of a cel, each control byte followed by its pixels.
fn weave(
    out: &mut Writer,
    controls: &mut Reader,
    pixels: &mut Reader,
    length: usize,
) -> Result<()> {
    let end = out.0.len() + length;
    while out.0.len() < end {
        let control = controls.u8("a run")?;
        out.u8(control).bytes(pixels.bytes("the pixels of a run", pixels_of(control))?);
    }
    Ok(())
}

/// The mapping that a palette starts with, which changes nothing.
fn mapping(out: &mut Writer) -> &mut Writer {
    out.0.extend(0..=u8::MAX);
    out
}

/// Writes the present length as an offset.
fn point_here(out: &mut Writer, at: usize) -> u16 {
    let offset = out.0.len() as u16;
    out.0[at..at + 2].copy_from_slice(&offset.to_le_bytes());
    offset
}

pub fn view(stream: &[u8], size: usize) -> Result<Vec<u8>> {
    let mut head = Reader::new(stream);
    let table = usize::from(head.u16("the offset of the lengths")?) + 2;
    let loops = usize::from(head.u8("the number of loops")?);
    let stored_loops = head.u8("the number of stored loops")?;
    let mirrored = head.u16("the mirrored loops")?;
    let unknown = head.u16("the header")?;
    let palette = head.u16("the offset of the palette")?;
    let cels = usize::from(head.u16("the number of cels")?);
    let mut counts = Reader::new(head.bytes("the numbers of cels", stored_loops.into())?);
    let mut headers = Reader::new(head.bytes("the headers of the cels", cels * CEL_HEADER)?);

    let mut controls = Reader::new(stream);
    controls.seek("the lengths", table)?;
    let mut lengths = Reader::new(controls.bytes("the lengths", 2 * cels)?);
    let mut pixels = controls.clone();
    let mut measured = lengths.clone();
    while !measured.is_empty() {
        let mut left = usize::from(measured.u16("a length")?);
        while left > 0 {
            left = left.saturating_sub(1 + pixels_of(pixels.u8("a run")?));
        }
    }

    let mut out = Writer::default();
    out.u8(loops as u8).u8(0x80).u16(mirrored).u16(unknown).u16(palette);
    let offsets = out.0.len();
    out.0.resize(offsets + 2 * loops, 0);
    let mut last_stored = 0u16;
    for index in 0..loops {
        let at = offsets + 2 * index;
        if mirrored.checked_shr(index as u32).is_some_and(|bits| bits & 1 != 0) {
            out.0[at..at + 2].copy_from_slice(&last_stored.to_le_bytes());
            continue;
        }
        last_stored = point_here(&mut out, at);
        let count = usize::from(counts.u8("the number of a loop's cels")?);
        let cel_offsets = out.u16(count as u16).u16(0).0.len();
        out.0.resize(cel_offsets + 2 * count, 0);
        for cel in 0..count {
            point_here(&mut out, cel_offsets + 2 * cel);
            out.bytes(headers.bytes("a cel's header", CEL_HEADER)?).u8(0);
            weave(&mut out, &mut controls, &mut pixels, lengths.u16("a length")?.into())?;
        }
    }
    if palette != 0 {
        // The stamp has no meaning. These are the bytes that ScummVM gives it.
        let stamp = &stream[head.offset() - 4..head.offset()];
        mapping(out.bytes(b"PAL")).bytes(stamp).bytes(head.bytes("the palette", COLOURS)?);
    }
    out.0.resize(size, 0);
    Ok(out.0)
}

pub fn picture(stream: &[u8], size: usize) -> Result<Vec<u8>> {
    let mut stream = Reader::new(stream);
    let length = stream.u16("the length of the cel")?;
    let command = usize::from(stream.u16("the offset of the cel")?);
    let pixel_bytes = stream.u16("the number of pixels")?;
    let header = stream.bytes("the cel's header", CEL_HEADER)?;
    let colours = stream.bytes("the palette", COLOURS)?;
    let outside = || Error::invalid("the cel does not fit in the picture");
    let lead = command.checked_sub(PALETTE_COMMAND).ok_or_else(outside)?;
    let tail = size.checked_sub(command + CEL_COMMAND + usize::from(length)).ok_or_else(outside)?;
    let lead = stream.bytes("the commands before the cel", lead)?;
    let tail = stream.bytes("the commands after the cel", tail)?;
    let mut pixels = Reader::new(stream.bytes("the pixels", pixel_bytes.into())?);

    let mut out = Writer::default();
    mapping(out.bytes(&[0xfe, 2])).u32(0).bytes(colours).bytes(lead);
    out.bytes(&[0xfe, 1, 0, 0, 0]).u16(length + 8).bytes(header).u8(0);
    weave(&mut out, &mut stream, &mut pixels, length.into())?;
    out.0.truncate(size - tail.len());
    out.bytes(tail);
    Ok(out.0)
}
