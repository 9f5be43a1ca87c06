//! In which order a participant meets the conditions.

use serde::Deserialize;
use skidpad_spec::Random;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// Williams' (1949): each condition comes equally often in each place, and after each other one.
    #[default]
    LatinSquare,
    Random,
    Fixed,
}

impl Order {
    /// After how many participants the orders of `count` conditions come round again.
    pub fn period(self, count: usize) -> Option<usize> {
        match self {
            Self::LatinSquare if count > 1 => Some(count * (1 + count % 2)),
            Self::Random => None,
            _ => Some(1),
        }
    }

    /// The conditions' indices, for a participant's number from 0.
    pub fn of(self, count: usize, participant: usize, seed: u32) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        match self {
            Self::LatinSquare if count > 1 => {
                // The first row is 0, 1, n − 1, 2, n − 2, …. An odd number needs each row backward too.
                let (row, is_backward) =
                    if count % 2 == 1 { (participant / 2, participant % 2 == 1) } else { (participant, false) };
                for place in &mut order {
                    *place = (row + if *place % 2 == 1 { place.div_ceil(2) } else { count - *place / 2 }) % count;
                }
                if is_backward {
                    order.reverse();
                }
            }
            Self::Random => {
                let mut random = Random::numbered(seed.into(), participant as u64);
                (1..count).rev().for_each(|place| order.swap(place, random.below(place + 1)));
            }
            _ => {}
        }
        order
    }
}
