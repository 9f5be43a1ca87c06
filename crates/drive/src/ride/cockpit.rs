//! The turn signal, the navigation system and the display.

use super::Ride;
use crate::{Command, DialogPress};
use skidpad_course::Press;
use skidpad_road::Side;

impl Ride {
    pub(super) fn work_cockpit(&mut self, command: &Command) {
        let run = &mut self.run;
        match command {
            &Command::Signal { left } => {
                run.sim.roadway_mut(run.stage.ridden).switch(if left { Side::Left } else { Side::Right })
            }
            Command::Navigate { to: Some(name) } => {
                let title = run.stage.world.place_title(name).map(|title| self.words.text.translate(title));
                let is_known = !name.is_empty() && run.navigate(name, title.unwrap_or_else(|| name.clone()));
                self.misfit = (!is_known).then(|| format!("no place or street here is called `{name}`"));
            }
            Command::Navigate { to: None } => run.stop_leading(),
            &Command::Dialog { press } => run.state.referee.press(match press {
                DialogPress::Next => Press::Next,
                DialogPress::Previous => Press::Previous,
                DialogPress::Select => Press::Select,
                DialogPress::Touch(index) => Press::Touch(index as usize),
            }),
            Command::Detect => run.state.referee.press(Press::Detect),
            _ => {}
        }
    }
}
