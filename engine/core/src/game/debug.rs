//! What a game offers to the debug console and to `check`.

/// One line of `help`.
#[derive(Clone, Copy, Debug)]
pub struct CommandHelp {
    pub name: &'static str,
    pub arguments: &'static str,
    pub summary: &'static str,
}

/// What a debug command produces. The game writes nothing itself.
#[derive(Debug, Default)]
pub struct Output {
    /// Whole lines, each ending in `\n`.
    pub text: String,
    /// Files for the host to write: the parts of a relative path, which the host checks, and bytes.
    pub files: Vec<(Vec<String>, Vec<u8>)>,
    /// Steps of input and time that the host performs next, one to a line.
    pub steps: String,
}

impl Output {
    pub fn line(&mut self, line: impl std::fmt::Display) {
        self.text += &format!("{line}\n");
    }
}

/// What the host does after a debug command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    Nothing,
    /// Close the console and run this many ticks, so that the command takes effect.
    Ticks(u32),
    /// Close the console and run until [`super::Status::settled`], within the time limit.
    Settle,
}

/// The value of a game variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A number, or a flag as 0 or 1.
    Number(i64),
    Text(String),
}

/// The result of checking a game. It holds counts, file names and addresses, but no game content.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What was checked, and how many of each.
    pub counts: Vec<(String, usize)>,
    /// Things worth knowing that do not fail the check.
    pub notes: Vec<String>,
    pub faults: Vec<String>,
}
