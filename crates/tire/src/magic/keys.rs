//! The coefficients that are read, by the names that `.tir` files give them.

use std::ops::{Index, IndexMut};

/// Coefficients that a file has or lacks together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Sizes, stiffnesses, ranges and conditions.
    Build,
    Scaling,
    Longitudinal,
    Lateral,
    Combined,
    Aligning,
    Overturning,
    Resistance,
}

/// The versions of the formula in which a whole file has a coefficient.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usual {
    Always,
    In5,
    In6,
    Seldom,
}

macro_rules! keys {
    ($($group:ident $usual:ident: $($name:ident)*;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($($name,)*)* }

        const NAMES: &str = concat!($($(stringify!($name), " ",)*)*);
        pub const KEYS: &[(Key, Group, Usual)] = &[$($((Key::$name, Group::$group, Usual::$usual),)*)*];
    };
}

keys! {
    Build Seldom: UNLOADED_RADIUS WIDTH RIM_RADIUS ASPECT_RATIO FNOMIN LONGVL INFLPRES NOMPRES PRESMIN PRESMAX
        FZMAX CAMMIN CAMMAX VERTICAL_STIFFNESS VERTICAL_DAMPING PFZ1 QFZ1 BREFF DREFF FREFF Q_RE0
        LONGITUDINAL_STIFFNESS LATERAL_STIFFNESS YAW_STIFFNESS PCFX1 PCFX2 PCFX3 PCFY1 PCFY2 PCFY3 PCMZ1
        PTX1 PTX2 PTX3 PTY1 PTY2 LMUV;
    Scaling Always: LFZO LCX LMUX LEX LKX LHX LVX LCY LMUY LEY LKY LHY LVY LTR LRES LXAL LYKA LVYKA LS LMX LVMX LMY;
    Scaling In5: LGAX LGAY LGAZ LSGKP LSGAL;
    Scaling In6: LKYC LKZC;
    Scaling Seldom: LCZ LIP;
    Longitudinal Always: PCX1 PDX1 PDX2 PDX3 PEX1 PEX2 PEX3 PEX4 PKX1 PKX2 PKX3 PHX1 PHX2 PVX1 PVX2;
    Longitudinal In6: PPX1 PPX2 PPX3 PPX4;
    Lateral Always: PCY1 PDY1 PDY2 PDY3 PEY1 PEY2 PEY3 PEY4 PKY1 PKY2 PKY3 PHY1 PHY2 PVY1 PVY2 PVY3 PVY4;
    Lateral In5: PHY3;
    Lateral In6: PEY5 PKY4 PKY5 PKY6 PKY7 PPY1 PPY2 PPY3 PPY4 PPY5;
    Combined Always: RBX1 RBX2 RCX1 REX1 REX2 RHX1 RBY1 RBY2 RBY3 RCY1 REY1 REY2 RHY1 RHY2
        RVY1 RVY2 RVY3 RVY4 RVY5 RVY6;
    Combined In6: RBX3 RBY4;
    Aligning Always: QBZ1 QBZ2 QBZ3 QBZ4 QBZ5 QBZ9 QBZ10 QCZ1 QDZ1 QDZ2 QDZ3 QDZ4 QDZ6 QDZ7 QDZ8 QDZ9
        QEZ1 QEZ2 QEZ3 QEZ4 QEZ5 QHZ1 QHZ2 QHZ3 QHZ4 SSZ1 SSZ2 SSZ3 SSZ4;
    Aligning In6: QDZ10 QDZ11 PPZ1 PPZ2;
    Overturning Always: QSX1 QSX2 QSX3;
    Overturning In6: QSX4 QSX5 QSX6 QSX7 QSX8 QSX9 QSX10 QSX11 QSX12 QSX13 QSX14 PPMX1;
    Resistance Always: QSY1 QSY2 QSY3 QSY4;
    Resistance In6: QSY5 QSY6 QSY7 QSY8;
}
use Key::*;

/// Other names, mostly PAC2002's.
const ALIASES: [(&str, Key); 11] = [
    ("IP", INFLPRES),
    ("IP_NOM", NOMPRES),
    ("LKG", LKYC),
    ("LKYG", LKYC),
    ("LFZ0", LFZO),
    ("QPZ1", PPZ1),
    ("QPZ2", PPZ2),
    ("QPX1", PPMX1),
    ("QPFZ1", PFZ1),
    ("Q_FZ1", QFZ1),
    ("QRE0", Q_RE0),
];

/// What a key measures, where it is no pure number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Number,
    Length,
    Force,
    Angle,
    Speed,
    Pressure,
    Stiffness,
    Damping,
    TorquePerAngle,
}

impl Key {
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.split_ascii_whitespace()
    }

    /// In either case.
    pub fn named(name: &str) -> Option<Self> {
        let own = Self::names().position(|known| known.eq_ignore_ascii_case(name)).map(|index| KEYS[index].0);
        own.or_else(|| ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name)).map(|&(_, key)| key))
    }

    pub fn name(self) -> &'static str {
        Self::names().nth(self as usize).unwrap_or_default()
    }

    pub fn group(self) -> Group {
        KEYS[self as usize].1
    }

    /// The formula's own coefficients are pure numbers, or in radians, whatever a file's units.
    pub fn measure(self) -> Measure {
        match self {
            UNLOADED_RADIUS | WIDTH | RIM_RADIUS => Measure::Length,
            FNOMIN | FZMAX => Measure::Force,
            CAMMIN | CAMMAX => Measure::Angle,
            LONGVL => Measure::Speed,
            INFLPRES | NOMPRES | PRESMIN | PRESMAX => Measure::Pressure,
            VERTICAL_STIFFNESS | LONGITUDINAL_STIFFNESS | LATERAL_STIFFNESS => Measure::Stiffness,
            VERTICAL_DAMPING => Measure::Damping,
            YAW_STIFFNESS => Measure::TorquePerAngle,
            _ => Measure::Number,
        }
    }

    /// The value with which it has no effect.
    pub fn neutral(self) -> f64 {
        match self {
            PKY4 => 2.0,
            QSY7 | Q_RE0 => 1.0,
            _ if self.group() == Group::Scaling => 1.0,
            _ => 0.0,
        }
    }
}

/// A value for each key.
#[derive(Clone, Debug)]
pub struct Table<T = f64>([T; KEYS.len()]);

impl<T> Table<T> {
    pub fn new(value: impl Fn(Key) -> T) -> Self {
        Self(std::array::from_fn(|index| value(KEYS[index].0)))
    }
}

impl<T> Index<Key> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, key: Key) -> &T {
        &self.0[key as usize]
    }
}

impl<T> IndexMut<Key> for Table<T> {
    fn index_mut(&mut self, key: Key) -> &mut T {
        &mut self.0[key as usize]
    }
}

impl Table {
    pub fn scale(&mut self, keys: &[Key], factor: f64) {
        keys.iter().for_each(|&key| self[key] *= factor);
    }

    pub fn has_any(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self[key] != 0.0)
    }
}
