//! The commands that try the parser, leaving the game alone.

use crate::game::Sci;
use crate::kernel;
use crate::parser::Vocabulary;
use wayfarer_core::game::Output;
use wayfarer_core::{Error, Result};

pub fn parse(game: &Sci, words: &[String], output: &mut Output) -> Result<()> {
    let parser = &game.state.parts.services.parsing.parser;
    output.line(parser.explain(vocabulary(game)?, &typed(game, words)));
    Ok(())
}

pub fn said(game: &Sci, words: &[String], output: &mut Output) -> Result<()> {
    let divider = words.iter().position(|word| word == "&");
    let divider = divider.ok_or_else(|| Error::invalid("put ` & ` between sentence and spec"))?;
    let (sentence, spec) = (typed(game, &words[..divider]), typed(game, &words[divider + 1..]));
    let parser = &game.state.parts.services.parsing.parser;
    output.line(parser.try_spec(vocabulary(game)?, &sentence, &spec)?);
    Ok(())
}

fn vocabulary(game: &Sci) -> Result<&Vocabulary> {
    kernel::vocabulary(&game.data, &game.state.machine.heap)
        .ok_or_else(|| Error::not_found("this game has no parser"))
}

/// What the game would get if the words were typed.
fn typed(game: &Sci, words: &[String]) -> Vec<u8> {
    game.data.code_page.encode_lossy(&words.join(" "))
}
