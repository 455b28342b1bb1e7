//! The statements and conditions that stand for one or a few opcodes.

use super::super::forest::Node;
use super::super::names::{Sort, Symbol, Word};
use super::super::speech::Utterance;
use super::arguments::{Arguments, TARGETS, facing_of};
use super::emit::Emitter;
use super::syntax::{Call, Expression};
use crate::build::document::parse_colour;
use wayfarer_core::typed;
use wayfarer_stark::format::opcode::{Flow, Opcode};
use wayfarer_stark::format::xrc::{Argument, Kind, Payload, Reference, Script, subtype};

type Verb = fn(&mut Emitter, &mut Arguments) -> Option<()>;
type Question = fn(&mut Emitter, &mut Arguments) -> Option<(Opcode, Vec<Argument>)>;

const SWITCHES: &[Sort] = &[Sort::Thing, Sort::Actor, Sort::Hotspot, Sort::Layer, Sort::Script];

const VERBS: &[(&str, Verb)] = &[
    ("say", |e, a| e.say(a)),
    ("walk", |e, a| e.travel(a, Opcode::Item3DWalkTo)),
    ("run", |e, a| e.travel(a, Opcode::Item3DRunTo)),
    ("put", |e, a| e.travel(a, Opcode::Item3DPlaceOn)),
    ("face", |e, a| e.face(a)),
    ("go", |e, a| e.go(a)),
    ("closeup", |e, a| e.leave_by(Opcode::Goto2DLocation, a)),
    ("back", |e, a| e.leave_by(Opcode::Exit2DLocation, a)),
    ("gain", |e, a| e.simple(a, Opcode::ItemEnable, Sort::Item, &[1])),
    ("lose", |e, a| e.simple(a, Opcode::ItemEnable, Sort::Item, &[0])),
    ("hold", |e, a| e.hold(a)),
    ("show", |e, a| e.switch(a, 1)),
    ("enable", |e, a| e.switch(a, 1)),
    ("hide", |e, a| e.switch(a, 0)),
    ("disable", |e, a| e.switch(a, 0)),
    ("open", |e, a| e.simple(a, Opcode::EnableFloorField, Sort::Zone, &[1])),
    ("close", |e, a| e.simple(a, Opcode::EnableFloorField, Sort::Zone, &[0])),
    ("animate", |e, a| e.animate(a)),
    ("pose", |e, a| e.pose(a)),
    ("frame", |e, a| e.opcode(Opcode::AnimSetFrame, a)),
    ("wear", |e, a| e.wear(a)),
    ("follow", |e, a| e.follow(a)),
    ("play", |e, a| e.waiting(a, Opcode::SoundPlay, Sort::Sound, false)),
    ("stop", |e, a| e.stop(a)),
    ("volume", |e, a| e.volume(a)),
    ("wait", |e, a| e.wait(a)),
    ("fade", |e, a| e.fade(a)),
    ("shake", |e, a| e.opcode(Opcode::RumbleScene, a)),
    ("scroll", |e, a| e.opcode(Opcode::LocationScrollTo, a)),
    ("light", |e, a| e.light(a)),
    ("dialog", |e, a| e.opcode(Opcode::DialogCall, a).map(|()| e.keep_control())),
    ("diary", |e, a| e.simple(a, Opcode::DiaryEnableEntry, Sort::Page, &[])),
    ("film", |e, a| e.opcode(Opcode::FullMotionVideoPlay, a)),
    ("rename", |e, a| e.opcode(Opcode::PatChangeTooltip, a)),
    ("call", |e, a| e.simple(a, Opcode::ScriptCall, Sort::Script, &[1]).map(|()| e.keep_control())),
    ("start", |e, a| e.simple(a, Opcode::ScriptCall, Sort::Script, &[0])),
    ("end_game", |e, a| e.opcode(Opcode::GameEnd, a)),
    ("return", |e, _| {
        e.before_leaving(Opcode::End);
        e.end();
        Some(())
    }),
];

const QUESTIONS: &[(&str, Question)] = &[
    ("has", |e, a| {
        Some((Opcode::IsItemEnabled, e.gather(&[e.take(a, "item", &[Sort::Item])?.node], &[])))
    }),
    ("shown", |e, a| e.is_on(a)),
    ("enabled", |e, a| e.is_on(a)),
    ("inside", |e, a| {
        let (who, zone) = e.who_and(a, 1, "zone", &[Sort::Zone])?;
        Some((Opcode::IsOnFloorField, e.gather(&[who, zone], &[])))
    }),
    ("near", |e, a| {
        let after = if a.named("distance").is_some() { 1 } else { 2 };
        let (who, target) = e.who_and(a, after, "target", TARGETS)?;
        let distance = a.required("distance")?;
        Some((Opcode::IsItemNearPlace, e.gather(&[who, target], &[a.integer(distance)?])))
    }),
    ("running", |e, a| Some((Opcode::IsScriptActive, e.operands(Opcode::IsScriptActive, a)?))),
    ("playing", |e, a| Some((Opcode::IsAnimPlaying, e.operands(Opcode::IsAnimPlaying, a)?))),
    ("chance", |e, a| {
        // The engine draws from 101 values, so 100 would not be certain.
        let percent = a.required("percent").and_then(|it| a.integer(it))?;
        Some((Opcode::IsRandom, e.gather(&[], &[if percent >= 100 { 101 } else { percent }])))
    }),
];

impl Emitter<'_, '_> {
    pub fn call(&mut self, call: &Call) {
        let (report, Word { text: name, span }) = (self.compiler.report, &call.name);
        let mut arguments = Arguments::new(call, report);
        let done = if let Some((_, verb)) = VERBS.iter().find(|(own, _)| own == name) {
            verb(self, &mut arguments)
        } else if let Some(opcode) = Opcode::from_name(name) {
            self.opcode(opcode, &mut arguments)
        } else if name == "break" || name == "continue" {
            report
                .check(*span, self.innermost_loop().ok_or(format!("`{name}` is not inside a loop")))
                .map(|it| {
                    if it.cutscenes == 0 && self.cutscenes > 0 {
                        self.set_control(true);
                    }
                    self.code.jump(if name == "break" { it.end } else { it.start });
                })
        } else {
            let known = VERBS.iter().map(|it| it.0).chain(Opcode::ALL.iter().map(|it| it.name()));
            let help = match self.compiler.names.find(self.scope, name, &[Sort::Script]) {
                Some(_) => format!("; write `call {name}`"),
                None => typed::suggestion(
                    name,
                    known.chain(["if", "while", "loop", "cutscene", "break", "continue"]),
                ),
            };
            report.check(*span, Err(format!("there is no statement `{name}`{help}")))
        };
        if done.is_some() {
            arguments.finish();
        }
    }

    /// The branching command that a call in a condition stands for.
    pub fn question(&mut self, call: &Call) -> Option<(Opcode, Vec<Argument>)> {
        let (report, Word { text: name, span }) = (self.compiler.report, &call.name);
        let mut arguments = Arguments::new(call, report);
        let branches = Opcode::ALL.iter().filter(|it| it.flow() == Flow::Branch);
        let command = if let Some((_, question)) = QUESTIONS.iter().find(|(own, _)| own == name) {
            question(self, &mut arguments)?
        } else if let Some(&opcode) = branches.clone().find(|it| it.name() == name) {
            (opcode, self.operands(opcode, &mut arguments)?)
        } else {
            let help = typed::suggestion(
                name,
                QUESTIONS.iter().map(|it| it.0).chain(branches.map(|it| it.name())),
            );
            return report.check(*span, Err(format!("there is no condition `{name}`{help}")));
        };
        arguments.finish();
        Some(command)
    }

    fn opcode(&mut self, opcode: Opcode, arguments: &mut Arguments) -> Option<()> {
        let operands = self.operands(opcode, arguments)?;
        self.command(opcode, operands);
        Some(())
    }

    fn simple(
        &mut self,
        arguments: &mut Arguments,
        opcode: Opcode,
        sort: Sort,
        numbers: &[i32],
    ) -> Option<()> {
        let node = self.take(arguments, opcode.operands()[0].name, &[sort])?.node;
        self.emit(opcode, &[node], numbers);
        Some(())
    }

    /// An item that is no possession, such as the first, empties the hand.
    fn hold(&mut self, arguments: &mut Arguments) -> Option<()> {
        let item = match arguments.word("item")? {
            word if word.text == "none" => self.compiler.notes.empty_hand,
            word => self.symbol(word, &[Sort::Item])?.node,
        };
        self.emit(Opcode::ItemSelectInInventory, &[item], &[]);
        Some(())
    }

    fn waiting(
        &mut self,
        arguments: &mut Arguments,
        opcode: Opcode,
        sort: Sort,
        usual: bool,
    ) -> Option<()> {
        let waits = arguments.flag("wait", usual);
        self.simple(arguments, opcode, sort, &[waits.into()])
    }

    /// A dialog or another script may give control back in the middle of a cutscene.
    fn keep_control(&mut self) {
        if self.cutscenes > 0 {
            self.set_control(false);
        }
    }

    /// Gives control back before the script ends. A subroutine that leaves the place does so
    /// always, as its caller's cutscene will never reach its end.
    fn before_leaving(&mut self, opcode: Opcode) {
        let script = &self.compiler.forest[self.script];
        let is_called = script.subtype == subtype::SCRIPT_SUBROUTINE;
        let is_on_entry =
            matches!(script.payload, Payload::Script(Script { trigger: Script::ON_ENTER, .. }));
        if (is_called || is_on_entry) && opcode != Opcode::End {
            // The engine forgets a change of place that is asked for during the last one.
            self.emit(Opcode::GameLoop, &[], &[0]);
        }
        if self.cutscenes > 0 || (is_called && opcode != Opcode::End) {
            self.set_control(true);
        }
    }

    fn leave_by(&mut self, opcode: Opcode, arguments: &mut Arguments) -> Option<()> {
        self.before_leaving(opcode);
        self.opcode(opcode, arguments)
    }

    fn say(&mut self, arguments: &mut Arguments) -> Option<()> {
        let is_named = |it: Option<&Expression>| matches!(it, Some(Expression::Name(_)));
        let has_speaker = arguments.named("who").is_some()
            || (is_named(arguments.peek()) && arguments.left() > 1);
        let speaker = if has_speaker { Some(arguments.word("who")?.clone()) } else { None };
        let line = match arguments.required("text")? {
            Expression::Name(id) if speaker.is_none() => self.symbol(id, &[Sort::Line])?.node,
            text => {
                let voice = arguments.named("voice").and_then(|it| arguments.text(it)).cloned();
                let line = Utterance {
                    speaker,
                    text: arguments.text(text)?.clone(),
                    voice,
                    is_unspoken: false,
                };
                self.compiler.speech(self.scope, &line)
            }
        };
        let opcode = if arguments.flag("talk", true) {
            Opcode::ShowPlay
        } else {
            Opcode::SpeakWithoutTalking
        };
        self.emit(opcode, &[line], &[arguments.flag("wait", true).into()]);
        Some(())
    }

    /// The word for who acts: the first argument if more than `after` follow, else the player.
    fn who(arguments: &mut Arguments, after: usize) -> Option<Word> {
        if arguments.named("who").is_some() || arguments.left() > after {
            return arguments.word("who").cloned();
        }
        Some(Word::new("player", arguments.span()))
    }

    /// An actor and what it acts on. Outside a place, the actor is the one in the target's place.
    fn who_and(
        &mut self,
        arguments: &mut Arguments,
        after: usize,
        name: &'static str,
        sorts: &[Sort],
    ) -> Option<(Node, Node)> {
        let (who, target) = (Self::who(arguments, after)?, self.take(arguments, name, sorts)?);
        let there = self.compiler.names.find(target.scope, &who.text, &[Sort::Actor]);
        Some((there.or_else(|| self.actor(&who))?.node, target.node))
    }

    fn actor(&self, word: &Word) -> Option<Symbol> {
        self.symbol(word, &[Sort::Actor, Sort::Thing])
    }

    fn travel(&mut self, arguments: &mut Arguments, opcode: Opcode) -> Option<()> {
        let is_the_players_walk = opcode == Opcode::Item3DWalkTo
            && arguments.left() < 2
            && arguments.named("who").is_none();
        let (who, target) = self.who_and(arguments, 1, "target", TARGETS)?;
        let usual = self.compiler.notes.facings.get(&target).copied();
        let facing = arguments.named("facing").and_then(|it| arguments.integer(it)).or(usual);
        if opcode == Opcode::Item3DPlaceOn {
            self.emit(opcode, &[who, target], &[]);
            facing.inspect(|&it| self.emit(Opcode::ItemPlaceDirection, &[who], &[it]));
            return Some(());
        }
        let waits = arguments.flag("wait", true);
        if is_the_players_walk && self.cutscenes == 0 {
            let (arrived, abandoned) = (self.code.label(), self.code.label());
            self.code.branch(
                Opcode::WalkTo,
                self.gather(&[target], &[waits.into()]),
                abandoned,
                arrived,
            );
            self.code.mark(abandoned);
            self.end();
            self.code.mark(arrived);
        } else if is_the_players_walk {
            self.emit(Opcode::WalkTo, &[target], &[waits.into()]);
        } else {
            self.emit(opcode, &[who, target], &[waits.into()]);
        }
        facing
            .filter(|_| waits)
            .inspect(|&it| self.emit(Opcode::ItemLookDirection, &[who], &[it, 1]));
        Some(())
    }

    fn face(&mut self, arguments: &mut Arguments) -> Option<()> {
        let (who, waits) = (Self::who(arguments, 1)?, arguments.flag("wait", true).into());
        let (who, target) = (self.actor(&who)?.node, arguments.required("target")?);
        match target {
            Expression::Name(word) if facing_of(&word.text).is_none() => {
                let target = self.symbol(word, &[Sort::Marker, Sort::Actor, Sort::Path])?.node;
                self.emit(Opcode::ItemLookAt, &[who, target], &[waits, 0]);
            }
            _ => self.emit(Opcode::ItemLookDirection, &[who], &[arguments.integer(target)?, waits]),
        }
        Some(())
    }

    fn go(&mut self, arguments: &mut Arguments) -> Option<()> {
        let Word { text, span } = arguments.word("place")?;
        let (place, marker) = text
            .split_once('.')
            .map_or((text.as_str(), None), |(place, marker)| (place, Some(marker)));
        let place = self.symbol(&Word::new(place, *span), &[Sort::Place])?;
        let there = self.compiler.names.scope_with_root(place.node);
        let marker = match marker {
            Some(marker) => {
                Some(self.compiler.require(there, &Word::new(marker, *span), &[Sort::Marker])?.node)
            }
            None => None,
        };
        let usual =
            marker.and_then(|it| self.compiler.notes.facings.get(&it).copied()).unwrap_or(180);
        let mut operands = self.address_of_place(place);
        operands.push(
            marker.map_or(Argument::Reference(Reference::default()), |it| self.reference(it)),
        );
        operands.push(Argument::Integer(arguments.option("facing", usual)));
        self.before_leaving(Opcode::LocationGoTo);
        self.code.command(Opcode::LocationGoTo, operands);
        Some(())
    }

    /// A hotspot is on while the scripts of its actions are.
    fn switch(&mut self, arguments: &mut Arguments, mode: i32) -> Option<()> {
        let Symbol { sort, node, .. } = self.take(arguments, "target", SWITCHES)?;
        let (opcode, nodes) = match sort {
            Sort::Hotspot => {
                (Opcode::ScriptEnable, self.compiler.forest.children(node, Kind::SCRIPT).collect())
            }
            Sort::Script => (Opcode::ScriptEnable, vec![node]),
            Sort::Layer => (Opcode::LayerEnable, vec![node]),
            _ => (Opcode::ItemEnable, vec![node]),
        };
        nodes.into_iter().for_each(|it| self.emit(opcode, &[it], &[mode]));
        Some(())
    }

    fn is_on(&mut self, arguments: &mut Arguments) -> Option<(Opcode, Vec<Argument>)> {
        let Symbol { sort, node, .. } = self.take(
            arguments,
            "target",
            &[Sort::Thing, Sort::Actor, Sort::Hotspot, Sort::Script],
        )?;
        let (opcode, node) = match sort {
            Sort::Hotspot => {
                (Opcode::IsScriptEnabled, self.compiler.forest.children(node, Kind::SCRIPT).next())
            }
            Sort::Script => (Opcode::IsScriptEnabled, Some(node)),
            _ => (Opcode::IsItemEnabled, Some(node)),
        };
        let node = self
            .compiler
            .report
            .check(arguments.span(), node.ok_or("this hotspot has no action, so it is never on"))?;
        Some((opcode, self.gather(&[node], &[])))
    }

    fn animate(&mut self, arguments: &mut Arguments) -> Option<()> {
        let Symbol { sort, node, .. } =
            self.take(arguments, "animation", &[Sort::Animation, Sort::Step])?;
        let opcode =
            if sort == Sort::Step { Opcode::PlayAnimScriptItem } else { Opcode::PlayAnimation };
        self.emit(
            opcode,
            &[node],
            &[arguments.flag("wait", self.compiler.notes.finite.contains(&node)).into()],
        );
        Some(())
    }

    pub fn activity(&self, anim: Node) -> i32 {
        if let Payload::Anim(anim) = &self.compiler.forest[anim].payload {
            anim.activity
        } else {
            0
        }
    }

    fn pose(&mut self, arguments: &mut Arguments) -> Option<()> {
        let anim = self.take(arguments, "animation", &[Sort::Animation])?.node;
        self.emit(
            Opcode::ItemSetActivity,
            &[self.compiler.forest.owner(anim)?],
            &[self.activity(anim), 0],
        );
        Some(())
    }

    fn wear(&mut self, arguments: &mut Arguments) -> Option<()> {
        let Symbol { sort, node, .. } =
            self.take(arguments, "look", &[Sort::Set, Sort::Mesh, Sort::Textures])?;
        let opcode = match sort {
            Sort::Set => Opcode::UseAnimHierarchy,
            Sort::Mesh => Opcode::ActivateMesh,
            _ => Opcode::ActivateTexture,
        };
        self.emit(opcode, &[node], &[]);
        Some(())
    }

    fn follow(&mut self, arguments: &mut Arguments) -> Option<()> {
        let mover = self.take(arguments, "thing", &[Sort::Thing, Sort::Actor, Sort::Animation]);
        let (path, mover) = (self.take(arguments, "path", &[Sort::Path])?.node, mover?);
        let opcode = match (mover.sort, self.compiler.forest[path].subtype) {
            (Sort::Animation, _) => Opcode::ItemAnimFollowPath,
            (_, subtype::PATH_2D) => Opcode::Item2DFollowPath,
            _ => Opcode::Item3DFollowPath,
        };
        self.emit(
            opcode,
            &[mover.node, path],
            &[arguments.option("speed", 100), arguments.flag("wait", true).into()],
        );
        Some(())
    }

    fn stop(&mut self, arguments: &mut Arguments) -> Option<()> {
        match self.take(arguments, "target", &[Sort::Sound, Sort::Script])? {
            Symbol { sort: Sort::Sound, node, .. } => {
                self.emit(Opcode::StopPlayingSound, &[node], &[])
            }
            // A tick script that stayed enabled would start again at once.
            Symbol { node, .. } => self.emit(Opcode::ScriptAbort, &[node], &[1]),
        }
        Some(())
    }

    fn volume(&mut self, arguments: &mut Arguments) -> Option<()> {
        let sound = self.take(arguments, "sound", &[Sort::Sound])?.node;
        let percent = arguments.required("percent").and_then(|it| arguments.integer(it))?;
        let (pan, ms) = (arguments.option("pan", 0), arguments.option("ms", 0));
        self.emit(
            Opcode::SoundChange,
            &[sound],
            &[percent, pan, ms, arguments.flag("wait", ms > 0).into()],
        );
        Some(())
    }

    fn wait(&mut self, arguments: &mut Arguments) -> Option<()> {
        match arguments.named("ticks") {
            Some(ticks) => self.emit(Opcode::GameLoop, &[], &[arguments.integer(ticks)?]),
            None => self.opcode(Opcode::ScriptPause, arguments)?,
        }
        Some(())
    }

    fn fade(&mut self, arguments: &mut Arguments) -> Option<()> {
        let way = arguments.word("way")?;
        let is_out =
            ["in", "out"].iter().position(|it| *it == way.text).ok_or("expected `in` or `out`");
        let is_out = self.compiler.report.check(way.span, is_out)? as i32;
        // With no time at all the engine would leave the picture as it is.
        let ms = arguments.optional("ms").map_or(Some(600), |it| arguments.integer(it))?.max(1);
        self.emit(Opcode::FadeScene, &[], &[is_out, ms, arguments.flag("wait", true).into()]);
        Some(())
    }

    fn light(&mut self, arguments: &mut Arguments) -> Option<()> {
        let light = self.take(arguments, "light", &[Sort::Light])?.node;
        let given = arguments.required("colour")?;
        let colour = parse_colour(&arguments.text(given)?.text)
            .or_else(|| arguments.mistake(given, "expected a colour such as \"#ffcc00\""))?;
        self.emit(Opcode::LightSetColor, &[light], &colour.map(i32::from));
        Some(())
    }
}
