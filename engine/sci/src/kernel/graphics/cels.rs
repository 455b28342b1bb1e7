//! Pictures and cels.

use super::{cast, parts, point, point_yx, scripts_picture_flag, view};
use crate::gfx::Rect;
use crate::gfx::backdrop::{self, Backdrop};
use crate::gfx::format::picture::Options;
use crate::gfx::format::{Cel, Scale};
use crate::gfx::ports::PortId;
use crate::gfx::sprite::{self, Sprite};
use crate::gfx::transition::Style;
use crate::kernel::{Call, Step};
use crate::resource::Version;
use crate::vm::Selector;

const MIRRORED: u16 = 0x4000;
const BLACKOUT: u16 = 0x8000;

pub fn draw_pic(call: &mut Call) -> Step {
    if !call.screen.has_time_for_picture() {
        return Step::Again;
    }
    let args = call.args;
    let restarted = *call.restarted != 0;
    let (screen, assets) = parts(call);
    let number = args.unsigned(0);
    let flags = args.get(1).map(|flags| flags.unsigned());
    let options = Options {
        // The oldest games say whether to overlay, and later ones whether to clear.
        overlay: args.get(2).is_some_and(|flag| flag.is_null() != assets.rules.old_graphics),
        mirrored: flags.is_some_and(|flags| flags & MIRRORED != 0),
        pair_table: args.signed_or(3, 0) as u16,
        ..Options::default()
    };
    let style = flags.map(|flags| Style { number: flags & 0xFF, blackout: flags & BLACKOUT != 0 });
    let result = backdrop::draw(screen, assets, Backdrop { number, options, style });
    if screen.colours.vary.is_active()
        && !restarted
        && let Some(target) = assets.palette(number)
    {
        screen.colours.vary.set_target(target);
    }
    if let Err(cause) = result {
        call.missing(cause);
    }
    Step::Done
}

pub fn pic_not_valid(call: &mut Call) -> Step {
    let new = call.args.signed_or(0, -1);
    let flag = scripts_picture_flag(call);
    Step::answer(if new == -1 { *flag } else { std::mem::replace(flag, new) })
}

/// The view, loop and cel that a call's arguments start with.
fn named_sprite(call: &Call) -> Sprite {
    Sprite::new(call.args.unsigned(0), call.args.signed(1), call.args.signed_or(2, 0))
}

fn named_cel<'data>(call: &mut Call<'data>) -> &'data Cel {
    let sprite = named_sprite(call);
    view(call, sprite.view).cel(sprite.loop_number, sprite.cel)
}

pub fn draw_cel(call: &mut Call) -> Step {
    let args = call.args;
    let cel = named_cel(call);
    let mut sprite = named_sprite(call);
    sprite.rect = Rect::sized(point(args, 3), cel.width, cel.height);
    sprite.priority = args.signed_or(5, -1) as u8;
    if args.count() > 7 && args.signed(6) != 0 {
        sprite.scale = Scale { x: args.signed(6), y: args.signed(7) };
    } else {
        sprite.colour_map = args.signed_or(6, 0) as u16;
    }
    let shown = *scripts_picture_flag(call) == 0;
    let (screen, assets) = parts(call);
    sprite::draw(screen, assets, &sprite);
    if shown {
        screen.show(sprite.rect);
    }
    Step::Done
}

pub fn add_to_pic(call: &mut Call) -> Step {
    let args = call.args;
    if args.count() <= 1 && args.get(0).is_none_or(|list| list.is_null()) {
        return Step::Done;
    }
    call.screen.ports.switch(PortId::PICTURE);
    if args.count() == 1 {
        call.screen.last_cast.clear();
        for mut member in cast::read(call, args.value(0)) {
            member.prepare_for_picture(call);
            member.stamp(call);
        }
    } else {
        let feet = point(args, 3);
        let mut sprite = named_sprite(call);
        sprite.rect = named_cel(call).rect(feet, &call.data.graphics.rules);
        sprite.priority = cast::priority_or_band(call, args.signed(5), feet.y);
        let (screen, assets) = parts(call);
        sprite::draw(screen, assets, &sprite);
        if args.signed(6) != -1 {
            sprite::block(screen, &sprite, args.signed(6) as u8);
        }
    }
    let (screen, assets) = parts(call);
    screen.new_picture = if assets.rules.version <= Version::Sci1Early { 1 } else { 2 };
    Step::Done
}

pub fn cel_wide(call: &mut Call) -> Step {
    Step::answer(if call.args.signed(0) == -1 { 0 } else { named_cel(call).width })
}

pub fn cel_high(call: &mut Call) -> Step {
    Step::answer(if call.args.signed(0) == -1 { 0 } else { named_cel(call).height })
}

pub fn num_loops(call: &mut Call) -> Step {
    let number = call.heap.unsigned(call.args.value(0), Selector::View);
    Step::answer(view(call, number).loops.len())
}

pub fn num_cels(call: &mut Call) -> Step {
    let object = call.args.value(0);
    let view = view(call, call.heap.unsigned(object, Selector::View));
    Step::answer(view.loop_at(call.heap.signed(object, Selector::Loop)).cels.len())
}

pub fn is_it_skip(call: &mut Call) -> Step {
    let cel = named_cel(call);
    let pixel = cel.pixel(Rect::new(0, 0, cel.width, cel.height).nearest(point_yx(call.args, 3)));
    Step::answer(pixel.is_none_or(|colour| colour == cel.key))
}
