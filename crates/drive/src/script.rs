//! What a program that steps a run needs of it: channels of its own, an end of its own choosing, and reasons.

use crate::run::{seconds_in, ticks_in};
use crate::{Channel, Command, DialogFrame, Drive, Stamped};
use serde::{Deserialize, Serialize};
use skidpad_spec::{Error, Result, suggest};
use ts_rs::TS;

const MOST_CHANNELS: usize = 256;
/// Of a name or a unit, in bytes.
const LONGEST_NAME: usize = 80;

/// One whose values come by [`Command::Publish`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ScriptChannel {
    pub name: String,
    pub unit: String,
    /// Its value at the first tick, whose sample is taken before any command.
    pub first: Option<f64>,
}

impl ScriptChannel {
    pub(crate) fn channel(&self) -> Channel {
        Channel::given(self.name.clone(), self.first.unwrap_or(f64::NAN))
    }
}

impl Drive {
    /// Adds a channel after the others. It goes into the setup, so a run made from that has it from the start.
    /// Adding the same one again does nothing.
    pub fn declare(&mut self, declared: ScriptChannel) -> Result<()> {
        let (ScriptChannel { name, unit, .. }, known) = (&declared, &mut self.ride.library.setup.script_channels);
        let is_plain = |text: &str| text.len() <= LONGEST_NAME && !text.contains(char::is_control);
        let refuse = |why: String| Err(Error::new(format!("`{}` cannot be added: {why}", name.escape_debug())));
        if name.is_empty()
            || name.trim() != name
            || name.contains(['/', ',', '*'])
            || !is_plain(name)
            || !is_plain(unit)
        {
            return refuse(format!("a name and a unit have up to {LONGEST_NAME} characters, and a name no / , or *"));
        } else if known.iter().any(|it| (&it.name, &it.unit) == (name, unit)) {
            return Ok(());
        } else if self.channels.1.iter().any(|channel| channel.name == *name) {
            return refuse("there is a channel of that name already".to_owned());
        } else if known.len() == MOST_CHANNELS {
            return refuse(format!("a script may have {MOST_CHANNELS} channels"));
        }
        self.channels.1.push(declared.channel());
        known.push(declared);
        // Rows that wait have the old length.
        self.take_samples();
        Ok(())
    }

    pub(crate) fn publish(&mut self, name: &str, value: Option<f64>) {
        let (is_first, declared) = (self.tick() == 0, &mut self.ride.library.setup.script_channels);
        let Some(index) = declared.iter().position(|channel| channel.name == name) else {
            let remedy = match declared.is_empty() {
                true => "add it first".to_owned(),
                false => suggest(name, declared.iter().map(|channel| &channel.name)),
            };
            self.ride.misfit = Some(format!("the script has no channel `{name}` of its own; {remedy}"));
            return;
        };
        if is_first {
            declared[index].first = value;
        }
        let first = self.channels.1.len() - declared.len();
        self.channels.1[first + index].give(value.unwrap_or(f64::NAN));
    }

    /// That of one of [`Self::channels`], a script's included.
    pub fn unit_of<'a>(&'a self, channel: &Channel) -> &'a str {
        let declared = self.setup().script_channels.iter().find(|it| it.name == channel.name);
        declared.map_or(channel.unit, |it| &it.unit)
    }

    /// As [`Self::send`], but a command that is refused gives the reason, and is neither logged nor shown.
    pub fn try_send(&mut self, command: Command) -> std::result::Result<(), String> {
        if self.ride.holds_already(&command) {
            return Ok(());
        }
        let shown = self.ride.misfit.take();
        self.send(command);
        let Some(why) = std::mem::replace(&mut self.ride.misfit, shown) else { return Ok(()) };
        self.log.pop();
        Err(why)
    }

    /// What [`crate::Frame::dialog`] and [`crate::Frame::stimulus`] would be, without the work of a frame.
    pub fn display(&self) -> (Option<DialogFrame>, Option<bool>) {
        let stimulus = self.ride.run.state.referee.attempt().and_then(|attempt| attempt.stimulus());
        (DialogFrame::of(&self.ride.run, &self.ride.words), stimulus)
    }

    /// Hands over the commands so far, which [`Self::log`] then no longer has.
    pub fn take_log(&mut self) -> Vec<Stamped> {
        std::mem::take(&mut self.log)
    }

    /// Whether nothing gives this headless run an end: no goal, no duration and no inputs file.
    pub fn is_open_ended(&self) -> bool {
        let (setup, course) = (self.setup(), self.course());
        !setup.person && setup.duration.or(course.duration).is_none() && setup.inputs.is_none() && !course.has_end()
    }

    /// The tick at which a headless run ends at the latest.
    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// Gives the run the duration that ends at this tick, as far as a setup can have it.
    pub fn end_at(&mut self, tick: u64) {
        self.last_tick = tick.clamp(1, ticks_in(skidpad_course::LONGEST));
        self.ride.library.setup.duration = Some(seconds_in(self.last_tick));
    }
}
