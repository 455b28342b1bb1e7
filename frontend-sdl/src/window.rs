//! The window and its loop: events, then the ticks that are due, then a frame, then sleep.

use crate::devices::Devices;
use crate::display::Display;
use crate::failure;
use crate::keys::key_of;
use crate::speaker::Speaker;
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::{Keycode, Mod};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use wayfarer_core::Result;
use wayfarer_core::catch_panic;
use wayfarer_core::game::{Key, TICK_MS};
use wayfarer_core::gfx::Canvas;
use wayfarer_shell::config::Host;
use wayfarer_shell::{Event, Exit, Frontend, Screen, Surroundings, Wishes};

const TICK: Duration = Duration::from_millis(TICK_MS as u64);
/// After a longer delay the lost time is given up, not raced through.
const MOST_LAG: Duration = Duration::from_millis(250);
/// A sound server that has restarted announces nothing.
const SPEAKER_RETRY: Duration = Duration::from_secs(3);
/// How long the window sleeps between looks at its events while nothing moves.
const NAP: Duration = Duration::from_millis(25);

pub struct Window {
    around: Surroundings,
    options: Host,
    devices: Devices,
    speaker: Option<Speaker>,
    /// When to try again, while there is none.
    next_speaker: Instant,
    display: Display,
    controllers: Option<sdl2::GameControllerSubsystem>,
    pump: sdl2::EventPump,
    sdl: sdl2::Sdl,
    frame_time: Duration,
    minimised: bool,
    /// The screen that was drawn last filled the window.
    fills: bool,
    closed: bool,
    /// The terminal that started the program has gone.
    hung_up: Arc<AtomicBool>,
    /// Something has happened that the next frame may show.
    stale: bool,
}

impl Window {
    /// Opens the window. Without a sound device it plays muted.
    pub fn open(options: &Host) -> Result<Self> {
        sdl2::hint::set("SDL_APP_NAME", "Wayfarer");
        // Windows would otherwise enlarge a smaller picture on a scaled display.
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        // KWin would otherwise stop compositing the whole desktop.
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        // SDL turns the other signals that end a program into a closed window by itself.
        let hung_up = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, hung_up.clone())
            .map_err(|cause| failure("watch the terminal", cause))?;
        let sdl = sdl2::init().map_err(|cause| failure("start SDL", cause))?;
        let display = Display::open(&sdl, options)?;
        let pump = sdl.event_pump().map_err(|cause| failure("read input", cause))?;
        let mut around = Surroundings::default();
        let speaker = (!options.mute)
            .then(|| Speaker::open(&sdl, options))
            .transpose()
            .unwrap_or_else(|cause| {
                log::warn!("playing muted: {cause}");
                around.notices.say("No sound device: playing muted");
                None
            });
        let frame_time = display.frame_time(options.max_fps);
        let (devices, controllers, minimised, stale) = (Devices::default(), None, false, true);
        Ok(Self {
            around,
            options: options.clone(),
            devices,
            speaker,
            next_speaker: Instant::now() + SPEAKER_RETRY,
            display,
            controllers,
            pump,
            sdl,
            frame_time,
            minimised,
            fills: false,
            closed: false,
            hung_up,
            stale,
        })
    }
}

impl Frontend for Window {
    fn is_closed(&self) -> bool {
        self.closed
    }

    fn show(&mut self, title: &str, screen: &mut dyn Screen) -> Result<Exit> {
        self.display.window.set_title(&title.replace(char::is_control, " ")).ok();
        self.display.grant(screen.wishes(), &self.options);
        self.devices.start_afresh(self.display.view());
        let mut canvas = Canvas::new();
        self.draw(screen, &mut canvas, 1.0)?;
        // Looking for gamepads can be slow, so the first frame does not wait for it.
        if self.controllers.is_none() {
            self.controllers = self
                .sdl
                .game_controller()
                .inspect_err(|cause| log::warn!("no gamepads: {cause}"))
                .ok();
        }
        let mut woke = Instant::now();
        let (mut next_tick, mut next_frame) = (woke, woke);
        loop {
            let slept = std::mem::replace(&mut woke, Instant::now()).elapsed().min(MOST_LAG);
            if self.poll(screen.wishes()) == Some(Exit::Closed) {
                self.closed = true;
                return Ok(Exit::Closed);
            }
            self.look_for_speaker();
            self.devices.pads.dead_zone = f32::from(self.options.pad_dead_zone.min(90)) / 100.0;
            self.devices.pads.left_stick_points = screen.wishes().left_stick_points;
            if screen.wishes().draws_pointer {
                self.devices
                    .push_pointer(f32::from(self.options.pad_pointer_speed) * slept.as_secs_f32());
            }
            self.stale |= !self.devices.events.is_empty();
            self.devices.events.drain(..).for_each(|event| screen.event(event, &mut self.around));

            let resting = |screen: &dyn Screen| {
                self.minimised || screen.wishes().still || screen.wishes().done
            };
            if woke > next_tick + MOST_LAG || resting(screen) {
                next_tick = woke;
            }
            while next_tick <= woke && !resting(screen) {
                let audio = screen.tick(&mut self.around);
                if let Some(speaker) = &mut self.speaker {
                    speaker.play(&audio);
                    speaker.take_problems().iter().for_each(|text| self.around.notices.warn(text));
                }
                next_tick += TICK.mul_f32(self.speaker.as_ref().map_or(1.0, Speaker::stretch));
                self.stale = true;
            }
            let resting = resting(screen);
            if let Some(options) = self.around.options.take() {
                self.take_up(options);
            }
            if let Some(point) = self.around.warp.take() {
                self.warp(point);
            }
            if screen.wishes().done {
                return Ok(Exit::Done);
            }

            let has_changed = self.stale || !self.around.notices.is_empty();
            if (has_changed || !resting) && !self.minimised && next_frame <= woke {
                let left =
                    next_tick.saturating_duration_since(Instant::now()).div_duration_f32(TICK);
                let between = if resting { 1.0 } else { (1.0 - left).clamp(0.0, 1.0) };
                if has_changed || !screen.wishes().steps_by_tick {
                    self.draw(screen, &mut canvas, between)?;
                }
                next_frame = (next_frame + self.frame_time).max(woke + self.frame_time / 2);
            }
            let next = match resting {
                false if self.frame_time > TICK => next_frame.min(next_tick),
                false => next_frame,
                true => {
                    self.speaker.iter_mut().for_each(Speaker::rest);
                    woke + if self.minimised { 8 * NAP } else { NAP }
                }
            };
            std::thread::sleep(next.saturating_duration_since(Instant::now()));
        }
    }
}

impl Window {
    fn draw(&mut self, screen: &mut dyn Screen, canvas: &mut Canvas, between: f32) -> Result<()> {
        let wishes = screen.wishes();
        self.sdl
            .mouse()
            .show_cursor(!(wishes.draws_pointer && self.devices.pointer_is_on_screen()));
        self.display.grant(wishes, &self.options);
        let area = self.display.view().screen;
        if std::mem::replace(&mut self.fills, wishes.fills_window) != wishes.fills_window
            || canvas.is_empty()
            || canvas.screen() != area
        {
            screen.event(Event::Resized(area), &mut self.around);
        }
        canvas.clear_to(area);
        screen.draw(canvas, between);
        self.around.notices.draw(canvas, Instant::now());
        self.stale = false;
        self.display
            .present(&self.pump, canvas)
            .map_err(|cause| failure("draw in the window", cause))?;
        let region = self.display.region();
        self.around.size = (region.width, region.height);
        Ok(())
    }

    /// Only what has changed is applied, so a full screen chosen by its key stays.
    fn take_up(&mut self, options: Host) {
        let old = std::mem::replace(&mut self.options, options);
        if self.options == old {
            return;
        }
        if self.options.fullscreen != old.fullscreen
            && let Err(cause) = self.display.set_fullscreen(self.options.fullscreen)
        {
            self.around.notices.warn(&cause);
        }
        if self.options.mute || self.options.sound_fonts() != old.sound_fonts() {
            self.speaker = (!self.options.mute)
                .then(|| Speaker::open(&self.sdl, &self.options).ok())
                .flatten();
        }
        self.frame_time = self.display.frame_time(self.options.max_fps);
        self.stale = true;
    }

    fn look_for_speaker(&mut self) {
        if self.speaker.is_some() || self.options.mute || Instant::now() < self.next_speaker {
            return;
        }
        self.speaker = Speaker::open(&self.sdl, &self.options).ok();
        self.next_speaker = Instant::now() + SPEAKER_RETRY;
        if self.speaker.is_some() {
            self.around.notices.say("Sound is on again");
        }
    }

    /// The mouse is the player's own while another program has it.
    fn warp(&mut self, point: (i32, i32)) {
        let window = &self.display.window;
        self.devices.put_pointer(point);
        if window.has_input_focus() && window.has_mouse_focus() {
            let (x, y) = self.display.view().to_window(point);
            self.sdl.mouse().warp_mouse_in_window(window, x, y);
        }
    }

    /// Handles the events that concern the window, and leaves the others in `devices`.
    fn poll(&mut self, wishes: Wishes) -> Option<Exit> {
        if self.hung_up.load(Ordering::Relaxed) {
            return Some(Exit::Closed);
        }
        // The sdl2 crate panics on text that is not UTF-8, and on buttons that it does not know.
        while let Some(event) = catch_panic(|| self.pump.poll_event()).transpose() {
            let Ok(event) = event else { continue };
            match event {
                SdlEvent::Quit { .. } => return Some(Exit::Closed),
                SdlEvent::Window { win_event, .. } => self.window_event(win_event),
                SdlEvent::KeyDown { keycode: Some(key), keymod, repeat, .. }
                    if is_fullscreen_key(key, keymod) =>
                {
                    if !repeat && let Err(cause) = self.display.toggle_fullscreen() {
                        self.around.notices.warn(&cause);
                    }
                }
                SdlEvent::KeyDown { keycode, scancode, keymod, .. }
                    if wishes.takes_paste
                        && key_of(keycode, scancode) == Some(Key::Char('v'))
                        && keymod.intersects(
                            Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD,
                        ) =>
                {
                    let clipboard = self.display.window.subsystem().clipboard();
                    match catch_panic(|| clipboard.clipboard_text()) {
                        Ok(text) => self.devices.events.extend(text.map(Event::Paste)),
                        Err(_) => self.around.notices.warn("The clipboard's text is not UTF-8"),
                    }
                }
                SdlEvent::AudioDeviceRemoved { iscapture: false, .. } => {
                    self.speaker.take_if(|speaker| speaker.is_lost()).into_iter().for_each(|_| {
                        self.around.notices.say("The sound device has gone");
                        self.next_speaker = Instant::now();
                    });
                }
                SdlEvent::AudioDeviceAdded { iscapture: false, .. } => {
                    self.next_speaker = Instant::now();
                }
                SdlEvent::ControllerDeviceAdded { which, .. } => self.plug_in(which),
                event => self.devices.take(event, self.display.view()),
            }
        }
        None
    }

    fn window_event(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::Minimized | WindowEvent::Hidden => self.minimised = true,
            WindowEvent::Restored | WindowEvent::Maximized | WindowEvent::Shown => {
                self.minimised = false
            }
            WindowEvent::FocusGained => return self.devices.events.push(Event::Focused),
            WindowEvent::Moved(..) => {
                self.frame_time = self.display.frame_time(self.options.max_fps);
                return;
            }
            WindowEvent::Exposed | WindowEvent::SizeChanged(..) => {}
            _ => return,
        }
        self.display.invalidate();
        self.stale = true;
    }

    fn plug_in(&mut self, index: u32) {
        match self.controllers.as_ref().map(|all| all.open(index)) {
            Some(Ok(device)) => {
                let name = catch_panic(|| device.name()).unwrap_or_else(|_| "unnamed".into());
                if let Some(number) = self.devices.pads.add(device.instance_id(), Some(device)) {
                    self.around.notices.say(&format!("Gamepad {}: {name}", number + 1));
                }
            }
            Some(Err(cause)) => {
                self.around.notices.warn(&format!("A gamepad cannot be used: {cause}"))
            }
            None => {}
        }
    }
}

fn is_fullscreen_key(key: Keycode, modifiers: Mod) -> bool {
    let enter = key == Keycode::RETURN || key == Keycode::KP_ENTER;
    key == Keycode::F11 || (enter && modifiers.intersects(Mod::LALTMOD | Mod::RALTMOD))
}
