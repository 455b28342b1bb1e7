//! Playing by name and not by pixel, so that a test survives new art. Each action needs the
//! player to have control, and runs until the game waits for the player again.

use super::{names, say, sources};
use crate::Stark;
use crate::format::xrc::{self, action};
use crate::state::Order;
use crate::world::{Hotspot, View};
use glam::Vec2;
use wayfarer_core::game::{After, Game, Output};
use wayfarer_core::steps::quote;
use wayfarer_core::{Error, Result, typed};

const VERBS: [(i32, &str); 4] =
    [(action::USE, "use"), (action::LOOK, "look"), (action::TALK, "talk"), (action::EXIT, "go")];

impl<'d: 's, 's> View<'d, 's> {
    /// What can be acted on now: the scene's hotspots from back to front, then what is carried.
    /// Each has its title; a title that repeats is followed by `#2`, `#3` and so on.
    pub fn targets(self) -> Vec<(String, Hotspot<'d>)> {
        let shown = self.location().map(|location| self.draw_list(location)).unwrap_or_default();
        let items = shown.into_iter().map(|shown| shown.item).filter(|item| item.data.clickable);
        let in_scene = items.flat_map(|item| {
            (0..item.children::<xrc::PatTable>().count())
                .map(move |ordinal| Hotspot { item, ordinal })
        });
        let carried = self.possessions().into_iter().map(|item| Hotspot { item, ordinal: 0 });
        let mut titles: Vec<String> = Vec::new();
        let name = |hotspot: Hotspot<'d>| {
            let title = names::one_line(self, self.title(hotspot));
            titles.push(title.to_lowercase());
            match titles.iter().filter(|known| Some(*known) == titles.last()).count() {
                1 => (title, hotspot),
                repeat => (format!("{title}#{repeat}"), hotspot),
            }
        };
        in_scene
            .filter(|hotspot| !self.runnable_actions(*hotspot).is_empty())
            .chain(carried)
            .map(name)
            .collect()
    }

    /// The words of the command that performs an action on one of the [`View::targets`].
    pub fn command_for(self, target: &str, action: i32) -> Vec<String> {
        let item = || self.inventory_item(action).map(|item| names::name_of(self, item.node));
        match (VERBS.iter().find(|(own, _)| *own == action), item()) {
            (Some((_, verb)), _) => vec![(*verb).into(), target.into()],
            (None, item) => vec![
                "use".into(),
                item.unwrap_or_else(|| action.to_string()),
                "on".into(),
                target.into(),
            ],
        }
    }
}

impl Stark {
    pub(crate) fn moves_by_name(&self) -> Vec<String> {
        let view = self.view();
        if !self.status().started {
            return vec!["newGame\nsettle".into()];
        }
        if !view.choices().is_empty() {
            return captions(view).iter().map(|text| format!("choose {}", quote(text))).collect();
        }
        let mut moves = Vec::new();
        for (title, hotspot) in view.targets() {
            for action in view.runnable_actions(hotspot) {
                let words = view.command_for(&title, action);
                moves.push(words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" "));
            }
        }
        moves
    }
}

pub(super) fn target_names(view: View) -> Vec<String> {
    let id_of = |hotspot: Hotspot| {
        let own = hotspot.table().and_then(|table| sources::name_of(view, table.id()));
        let item = sources::name_of(view, hotspot.item.id()).filter(|_| hotspot.ordinal == 0);
        own.or(item).map(|name| name.id.clone())
    };
    let targets = view.targets().into_iter();
    targets.flat_map(|(title, hotspot)| [Some(title), id_of(hotspot)]).flatten().collect()
}

/// The first candidate with this title or, failing that, whose item has this name, or that the
/// sources call so.
fn pick<'d: 's, 's>(
    view: View<'d, 's>,
    candidates: &[(String, Hotspot<'d>)],
    text: &str,
    absent: &str,
) -> Result<Hotspot<'d>> {
    let lower = text.to_lowercase();
    let titled = candidates.iter().find(|(title, _)| title.to_lowercase() == lower);
    let named = || {
        candidates
            .iter()
            .find(|(_, hotspot)| names::name_of(view, hotspot.item.node).to_lowercase() == lower)
    };
    let has_id = |(_, hotspot): &&(String, Hotspot)| {
        let calls = |id| view.library.install.calls(id, text);
        hotspot.table().is_some_and(|table| calls(table.id()))
            || (hotspot.ordinal == 0 && calls(hotspot.item.id()))
    };
    let by_id = || candidates.iter().find(has_id);
    titled.or_else(named).or_else(by_id).map(|(_, hotspot)| *hotspot).ok_or_else(|| {
        Error::not_found(format!(
            "{absent} `{text}`{}",
            typed::suggestion(text, candidates.iter().map(|(title, _)| title))
        ))
    })
}

const NOT_IN_VIEW: &str = "the game is not in view; `newGame` starts one";

fn require_control(view: View) -> Result<()> {
    let cause = match () {
        _ if !view.shows_game() => NOT_IN_VIEW,
        _ if !view.choices().is_empty() => "a dialog is waiting for `choose`",
        _ if !view.state.story.interactive => {
            "the player does not have control; `settle` waits for it"
        }
        _ if view.state.ui.paused => "the game is paused",
        _ => return Ok(()),
    };
    Err(Error::invalid(cause))
}

fn order(game: &mut Stark, order: Order) -> Result<After> {
    game.state.story.order = Some(order);
    Ok(After::Settle)
}

fn act(game: &mut Stark, target: &[&str], action: i32) -> Result<After> {
    let (view, target) = (game.view(), target.join(" "));
    require_control(view)?;
    let hotspot = pick(view, &view.targets(), &target, "nothing here is called")?;
    let runnable = view.runnable_actions(hotspot);
    if !runnable.contains(&action) {
        let possible = runnable
            .iter()
            .map(|action| format!("\n  {}", view.command_for(&target, *action).join(" ")));
        return Err(Error::invalid(format!(
            "that does nothing to `{target}` now; these would:{}",
            possible.collect::<String>()
        )));
    }
    let what = Order::Act { item: hotspot.item.id(), hotspot: hotspot.ordinal, action };
    order(game, what)
}

pub(super) fn look(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    act(game, arguments, action::LOOK)
}

pub(super) fn talk(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    act(game, arguments, action::TALK)
}

pub(super) fn go(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    act(game, arguments, action::EXIT)
}

pub(super) fn use_(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    let view = game.view();
    // A hotspot's own name may hold either word.
    let is_one_name = || pick(view, &view.targets(), &arguments.join(" "), "").is_ok();
    let position = |wanted| arguments.iter().position(|word| *word == wanted);
    let Some(on) = position("on").or_else(|| position("with")).filter(|_| !is_one_name()) else {
        return act(game, arguments, action::USE);
    };
    require_control(view)?;
    let carried = view.possessions().into_iter().map(|item| Hotspot { item, ordinal: 0 });
    let carried: Vec<_> =
        carried.map(|hotspot| (names::one_line(view, view.title(hotspot)), hotspot)).collect();
    let index =
        pick(view, &carried, &arguments[..on].join(" "), "the player carries no")?.item.index;
    act(game, &arguments[on + 1..], index.into())
}

pub(super) fn walk(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    let view = game.view();
    require_control(view)?;
    let point = match arguments.iter().map(|word| word.parse::<f32>()).collect::<Vec<_>>()[..] {
        [Ok(x), Ok(y)] => Vec2::new(x, y),
        _ => names::require::<xrc::Bookmark>(view, &arguments.join(" "))?.data.position,
    };
    let goal = view.on_floor(point).ok_or_else(|| {
        Error::invalid(format!("{} {} is not on this location's floor", point.x, point.y))
    })?;
    order(game, Order::Walk(goal.position))
}

pub(super) fn hotspots(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    let view = game.view();
    if !view.shows_game() && view.targets().is_empty() {
        return Err(Error::invalid(NOT_IN_VIEW));
    }
    say(
        output,
        view.targets().into_iter().map(|(title, hotspot)| {
            let verb = |action: i32| view.command_for("", action).join(" ").trim_end().to_owned();
            let verbs: Vec<_> = view.runnable_actions(hotspot).into_iter().map(verb).collect();
            let carried = if hotspot.item.is_inventory() { " (carried)" } else { "" };
            let colon = if verbs.is_empty() { "" } else { ": " };
            format!("{title}{carried}{colon}{}", verbs.join(", "))
        }),
    )
}

fn captions(view: View) -> Vec<String> {
    view.choices().iter().map(|choice| view.library.install.decode(view.caption(*choice))).collect()
}

pub(super) fn choices(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    say(
        output,
        captions(game.view())
            .iter()
            .zip(1..)
            .map(|(caption, number)| format!("{number}: {caption}")),
    )
}

pub(super) fn choose(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    let (captions, text) = (captions(game.view()), arguments.join(" "));
    let lower: Vec<_> = captions.iter().map(|caption| caption.to_lowercase()).collect();
    let holding: Vec<_> =
        (0..lower.len()).filter(|&at| lower[at].contains(&text.to_lowercase())).collect();
    let position = match text.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|position| *position < captions.len()),
        Err(_) if holding.len() == 1 => Some(holding[0]),
        Err(_) => lower.iter().position(|caption| *caption == text.to_lowercase()),
    };
    match position {
        Some(position) => order(game, Order::Choose(position)),
        None if captions.is_empty() => Err(Error::invalid("no dialog is offering choices")),
        None => Err(Error::not_found(format!(
            "`{text}` does not pick one of:\n  {}",
            captions.join("\n  ")
        ))),
    }
}

pub(super) fn new_game(game: &mut Stark, _: &[&str], _: &mut Output) -> Result<After> {
    game.change(|world| {
        world.state.ui.video = None;
        world.new_game();
    });
    Ok(After::Ticks(1))
}

pub(super) fn reseed(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    let seed = arguments.join(" ").parse().map_err(|_| Error::invalid("give a whole number"))?;
    game.state.random = rand::SeedableRng::seed_from_u64(seed);
    Ok(After::Nothing)
}

pub(super) fn position(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    let view = game.view();
    let line = view.player().map(|player| view.get(player)).map(|player| {
        // A value that rounds to zero would print as `-0.0`.
        let unsigned = |value: f32, least: f32| if value.abs() < least { 0.0 } else { value };
        let [x, y, z] = player.position.to_array().map(|coordinate| unsigned(coordinate, 0.005));
        let heading = unsigned(player.heading, 0.05);
        format!("position: {x:.2} {y:.2} {z:.2} face {} heading {heading:.1}", player.face)
    });
    say(output, [line.as_deref().unwrap_or("There is no player in this location")])
}
