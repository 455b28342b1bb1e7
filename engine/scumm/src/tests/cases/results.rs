//! The file beside a source that holds its results, as lines of `CASE [GAMES] RESULT`.

use super::source;
use std::fs;

/// The line that holds a game's checksum is named so.
pub const GAME: &str = "(game)";
const HEADER: &str = "// Recorded from ScummVM 2.7.0.\n";

#[derive(Default)]
pub struct Results(Vec<Line>);

struct Line {
    case: String,
    games: Vec<String>,
    result: String,
}

impl Results {
    pub fn read(name: &str) -> Self {
        let line = |text: &str| {
            let (case, rest) = text.split("//").next()?.split_once(" [")?;
            let (games, result) = rest.split_once(']')?;
            let games = games.split(' ').map(Into::into).collect();
            Some(Line { case: case.into(), games, result: result.trim().into() })
        };
        Self(source::read(&format!("{name}.txt")).lines().filter_map(line).collect())
    }

    pub fn write(&self, name: &str) {
        let lines = self.0.iter().map(|Line { case, games, result }| {
            format!("{case} [{}] {result}", games.join(" ")).trim_end().to_owned() + "\n"
        });
        let text = HEADER.to_owned() + &lines.collect::<String>();
        fs::write(source::path(&format!("{name}.txt")), text).unwrap();
    }

    pub fn get(&self, case: &str, game: &str) -> Option<&str> {
        let has_game = |line: &Line| line.games.iter().any(|it| it == game);
        self.0.iter().find(|line| line.case == case && has_game(line)).map(|line| &*line.result)
    }

    pub fn add(&mut self, case: &str, game: &str, result: String) {
        if let Some(line) = self.0.iter_mut().find(|it| it.case == case && it.result == result) {
            return line.games.push(game.into());
        }
        let place = self.0.iter().rposition(|it| it.case == case).map_or(self.0.len(), |it| it + 1);
        self.0.insert(place, Line { case: case.into(), games: vec![game.into()], result });
    }
}
