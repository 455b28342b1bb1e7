//! The sound device. Its clock steers the pace of ticks, so sound and picture never drift apart.

use sdl2::audio::{AudioQueue, AudioSpecDesired, AudioStatus};
use wayfarer_core::audio::{Audio, Mixer, RATE};
use wayfarer_shell::config::Host;

/// The frames that the device takes at a time.
const BUFFER: u16 = 1024;
/// How many frames should still be queued when a tick adds its own: 50 ms.
const CUSHION: f32 = 2200.0;
/// How much longer or shorter a tick may last to keep that so.
const MOST_STRETCH: f32 = 0.03;
/// More than this is queued only when the device has stalled.
const STALLED: f32 = 8.0 * CUSHION;

pub struct Speaker {
    queue: AudioQueue<i16>,
    playing: bool,
    mixer: Mixer,
    samples: Vec<i16>,
    steering: Steering,
}

impl Speaker {
    pub fn open(sdl: &sdl2::Sdl, options: &Host) -> Result<Self, String> {
        let wanted =
            AudioSpecDesired { freq: Some(RATE as i32), channels: Some(2), samples: Some(BUFFER) };
        let queue = sdl.audio()?.open_queue(None, &wanted)?;
        Ok(Self {
            queue,
            playing: false,
            mixer: Mixer::with_fonts(options.sound_fonts()),
            samples: Vec::new(),
            steering: Steering::default(),
        })
    }

    /// Queues one tick.
    pub fn play(&mut self, audio: &Audio) {
        let queued = (self.queue.size() / 4) as f32;
        self.samples.clear();
        if queued > STALLED {
            self.queue.clear();
        }
        // After a hiccup, one longer gap is heard less than many short ones.
        if queued == 0.0 || queued > STALLED {
            self.samples.resize(2 * CUSHION as usize, 0);
        } else {
            self.steering.observe(queued);
        }
        self.mixer.mix(audio, &mut self.samples);
        if let Err(cause) = self.queue.queue_audio(&self.samples) {
            log::warn!("sound was dropped: {cause}");
        }
        if !std::mem::replace(&mut self.playing, true) {
            self.queue.resume();
        }
    }

    /// Whether the device has failed. SDL then takes samples and discards them.
    pub fn is_lost(&self) -> bool {
        self.queue.status() == AudioStatus::Stopped
    }

    /// What the player should be told of the SoundFont.
    pub fn take_problems(&mut self) -> Vec<String> {
        self.mixer.take_problems()
    }

    /// Stops the device once all that is queued has been heard.
    pub fn rest(&mut self) {
        if self.playing && self.queue.size() == 0 {
            self.queue.pause();
            self.playing = false;
        }
    }

    /// The factor by which the next tick should be longer than its game time.
    pub fn stretch(&self) -> f32 {
        self.steering.stretch()
    }
}

/// A smoothed measure of how much too full the queue is, in cushions.
#[derive(Default)]
struct Steering(f32);

impl Steering {
    fn observe(&mut self, queued: f32) {
        self.0 += (queued / CUSHION - 1.0 - self.0) / 16.0;
    }

    fn stretch(&self) -> f32 {
        1.0 + (self.0 * 2.0 * MOST_STRETCH).clamp(-MOST_STRETCH, MOST_STRETCH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_on_a_wrong_clock_neither_drains_nor_fills_the_queue() {
        for speed in [0.985, 0.9999, 1.0001, 1.015] {
            let (mut steering, mut queued, mut owed) = (Steering::default(), CUSHION, 0.0);
            for tick in 0..109_091 {
                steering.observe(queued);
                queued += wayfarer_core::audio::frames_in_tick(tick) as f32;
                owed += 0.033 * steering.stretch() * RATE as f32 * speed;
                queued -= owed - owed % f32::from(BUFFER);
                owed %= f32::from(BUFFER);
                assert!((500.0..2.0 * CUSHION).contains(&queued), "{queued} at {tick}, {speed}");
            }
        }
    }
}
