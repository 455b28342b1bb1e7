//! How a game's files are asked for. Detection knows each release's names.

/// Which of a game's files is meant.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// Room 0, on disk 0, is the index.
    Room { number: u16, disk: u8 },
    /// A Humongous game's speech (2), cursors (3) or music (4).
    Side(u8),
}

pub const INDEX: Part = Part::Room { number: 0, disk: 0 };

/// All games of version 4 use the same names.
pub fn v4_file(room: u16, disk: u8) -> String {
    if room == 0 || room >= super::CHARSET_ROOMS {
        return format!("{room:03}.lfl");
    }
    format!("disk{disk:02}.lec")
}
