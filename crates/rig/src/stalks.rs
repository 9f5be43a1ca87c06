//! A mock-up's switches that spring back, whose positions become presses of buttons.

/// For each: its index in a message of controls, and the button that each position stands for.
const STALKS: [(usize, &[(i8, &str)]); 4] = [
    (13, &[(1, "shift_up"), (-1, "shift_down")]),
    (16, &[(1, "cruise"), (2, "cruise_faster"), (3, "cruise_slower"), (4, "cruise_gap")]),
    (17, &[(1, "dialog_next"), (2, "dialog_previous"), (3, "dialog_select")]),
    (18, &[(1, "detect")]),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Stalks {
    /// In the last message.
    positions: [Option<i8>; STALKS.len()],
    pub pressed: Vec<&'static str>,
}

/// That of the switch at `index`, if the message has one there.
pub(crate) fn position(values: &[f32], index: usize) -> Option<i8> {
    values.get(index).filter(|value| value.is_finite()).map(|value| value.round() as i8)
}

impl Stalks {
    /// A switch that is held already when it is first heard of is no press; so it is after a silence too.
    pub fn read(&mut self, values: &[f32], was_silent: bool) {
        for ((index, buttons), last) in STALKS.into_iter().zip(&mut self.positions) {
            let now = position(values, index);
            if std::mem::replace(last, now).is_some_and(|before| Some(before) != now) && !was_silent {
                self.pressed.extend(buttons.iter().filter(|button| Some(button.0) == now).map(|button| button.1));
            }
        }
    }
}
