//! Works out at loading all that does not change while a tire rolls.

use super::keys::Key::{self, *};
use super::{MagicFormula, Terms, Version};
use crate::math::vector;

/// The range of loads ends where friction, or a slope over the load, has fallen to this share of its nominal value.
const LEAST_SHARE: f64 = 0.15;
/// Over the nominal load, where a file states no range.
const USUAL_MOST_LOAD: f64 = 3.0;
/// rad, where a file states no range.
const USUAL_MOST_CAMBER: f64 = 1.2;

/// The coefficients that make left differ from right.
const LOPSIDED: [Key; 18] =
    [PHY1, PHY2, PVY1, PVY2, PEY3, RHX1, RBY3, RVY1, RVY2, QBZ4, QDZ3, QDZ6, QDZ7, QEZ4, QHZ1, QHZ2, SSZ1, QSX1];

impl MagicFormula {
    /// The pressure over the nominal one, within the file's range. It is 1 where the file gives none.
    pub(super) fn pressure_ratio(&self) -> f64 {
        let g = &self.given;
        if g[NOMPRES] <= 0.0 || g[INFLPRES] <= 0.0 {
            return 1.0;
        }
        let [least, most] = self.pressures();
        g[INFLPRES].max(least).min(most) / (g[NOMPRES] * g[LIP])
    }

    /// Pa.
    pub(super) fn pressures(&self) -> [f64; 2] {
        let g = &self.given;
        // Some files state a range in other units than the pressure, or one that they never filled in.
        match (g[PRESMIN]..=g[PRESMAX]).contains(&g[NOMPRES]) && g[PRESMIN] < g[PRESMAX] {
            true => [g[PRESMIN].max(0.2 * g[NOMPRES]), g[PRESMAX].min(3.0 * g[NOMPRES])],
            false => [0.5 * g[NOMPRES], 1.5 * g[NOMPRES]],
        }
    }

    /// 1 + linear·dpi + square·dpi², kept positive.
    pub(super) fn by_pressure(&self, linear: f64, square: f64) -> f64 {
        let dpi = self.pressure_ratio() - 1.0;
        (1.0 + (linear + square * dpi) * dpi).max(LEAST_SHARE)
    }

    pub(super) fn make_symmetric(&mut self) {
        self.given.scale(&LOPSIDED, 0.0);
        let most = self.cambers[1].max(-self.cambers[0]);
        (self.given[CAMMIN], self.given[CAMMAX]) = (-most, most);
        self.fold();
    }

    /// Fills in everything from `given`.
    pub(super) fn fold(&mut self) {
        let (g, mut c) = (&self.given, self.given.clone());
        let (radius, nominal_load) = (g[UNLOADED_RADIUS], g[FNOMIN] * g[LFZO]);
        let linear = |key: Key| self.by_pressure(g[key], 0.0);
        if self.version.is_6() {
            (c[LGAX], c[LGAY], c[LGAZ]) = (1.0, 1.0, 1.0);
        } else if g[QSY7] == 0.0 || self.version == Version::V52 {
            // Before version 6 rolling resistance is in proportion to load, and files write 0 for that.
            c[QSY7] = 1.0;
        }
        // Each curve is the same with C, D or PKY2 of either sign, so they are made positive.
        let (x_sign, y_sign, k_sign) = (g[PDX1].signum(), g[PDY1].signum(), g[PKY2].signum());
        let (squared_lgax, lean_y) = (c[LGAX] * c[LGAX], g[LKYC] * g[LMUY]);
        // TNO's solver divides the trail's load by FNOMIN, and PAC2002 by the scaled load.
        let trail = if self.version == Version::Pac2002 { 1.0 } else { g[LFZO] };
        let resistance = radius * g[LMY] * libm::pow(self.pressure_ratio(), g[QSY8]);
        let factors: &[(&[Key], f64)] = &[
            (&[PCX1], g[LCX] * g[PCX1].signum()),
            (&[PDX1, PDX2], x_sign * g[LMUX] * self.by_pressure(g[PPX3], g[PPX4])),
            (&[PDX3], squared_lgax),
            (&[PEX1, PEX2, PEX3], g[LEX]),
            (&[PKX1, PKX2], g[LKX] * self.by_pressure(g[PPX1], g[PPX2])),
            (&[PHX1, PHX2], g[LHX]),
            (&[PVX1, PVX2], g[LVX] * g[LMUX]),
            (&[RBX1, RBX3], g[LXAL]),
            (&[PCY1], g[LCY] * g[PCY1].signum()),
            (&[PDY1, PDY2], y_sign * g[LMUY] * self.by_pressure(g[PPY3], g[PPY4])),
            (&[PEY1, PEY2], g[LEY]),
            (&[PKY1], k_sign * nominal_load * g[LKY] * linear(PPY1)),
            (&[PKY2, PKY5], k_sign * nominal_load * linear(PPY2)),
            (&[PKY6, PKY7], g[LKYC] * linear(PPY5)),
            (&[PHY1, PHY2], g[LHY]),
            (&[PHY3], g[LKYC]),
            (&[PVY1, PVY2], g[LVY] * g[LMUY]),
            (&[PVY3, PVY4], lean_y),
            (&[RBY1, RBY4], g[LYKA]),
            (&[RVY1, RVY2, RVY3], y_sign * g[LVYKA]),
            (&[QBZ1, QBZ2, QBZ3, QBZ9], g[LKY] / g[LMUY]),
            (&[QBZ10], y_sign),
            (&[QDZ1, QDZ2], radius * trail * g[LTR] * self.by_pressure(-g[PPZ1], 0.0)),
            (&[QDZ6, QDZ7], radius * g[LMUY] * g[LRES]),
            (&[QDZ8, QDZ9], radius * g[LMUY] * g[LKZC] * linear(PPZ2)),
            (&[QDZ10, QDZ11], radius * g[LMUY] * g[LKZC]),
            (&[SSZ1, SSZ2, SSZ3, SSZ4], radius * g[LS]),
            (&[SSZ2, QSY2], 1.0 / g[FNOMIN]),
            (&[QSX1, QSX2, QSX3, QSX4, QSX10, QSX12, QSX13, QSX14], radius * g[LMX]),
            (&[QSX1], g[LVMX]),
            (&[QSX2], linear(PPMX1)),
            (&[QSY1, QSY2, QSY3, QSY4, QSY5, QSY6], resistance),
            (&[LMUV], 1.0 / g[LONGVL]),
        ];
        factors.iter().for_each(|&(keys, factor)| c.scale(keys, factor));
        self.has = Terms {
            weight_shifts: c.has_any(&[RHX1, RHY1, RHY2]),
            induced_side_force: c.has_any(&[RVY1, RVY2, RVY3]) && c[RVY5] * c[RVY6] != 0.0,
            aligning: c.has_any(&[QDZ1, QDZ2, QDZ6, QDZ7, QDZ8, QDZ9, QDZ10, QDZ11, SSZ1, SSZ2, SSZ3, SSZ4]),
            curved_overturning: c.has_any(&[QSX4, QSX10]),
            resistance: g.has_any(&[QSY1, QSY2, QSY3, QSY4]),
        };
        (self.c, self.nominal_load) = (c, nominal_load);
        (self.loads, self.cambers) = (self.sound_loads(), self.sound_cambers());
    }

    /// A fit's lines in load go on to negative friction and stiffness, sometimes within the range that it states.
    fn sound_loads(&self) -> [f64; 2] {
        let c = &self.c;
        let qualities = |ratio: f64| {
            let (fz, dfz) = (ratio * self.nominal_load, ratio - 1.0);
            let ky = vector(self.cornering_stiffnesses(fz, 0.0)).x;
            [c[PDX1] + c[PDX2] * dfz, c[PDY1] + c[PDY2] * dfz, self.slip_stiffness(fz) / fz, ky / fz]
        };
        let nominal = qualities(1.0);
        let is_sound = |ratio: &f64| qualities(*ratio).iter().zip(nominal).all(|(it, then)| it / then > LEAST_SHARE);
        let toward = |end: f64| {
            let ratios = (1..=100).map(|step| 1.0 + (end - 1.0) * f64::from(step) / 100.0);
            ratios.take_while(is_sound).last().unwrap_or(1.0) * self.nominal_load
        };
        let stated = c[FZMAX] / self.nominal_load;
        [toward(0.01), toward(if stated >= 1.0 { stated.min(10.0) } else { USUAL_MOST_LOAD })]
    }

    fn sound_cambers(&self) -> [f64; 2] {
        let c = &self.c;
        let (least, most) = (c[CAMMIN].min(0.0), c[CAMMAX].max(0.0));
        if least < 0.0 && most > 0.0 {
            return [least, most];
        }
        // A range on one side only serves for both. With none, camber may change friction by half.
        let unstated = (0.5 / c[PDX3].abs().max(c[PDY3].abs())).sqrt().min(USUAL_MOST_CAMBER);
        let reach = if least < most { most - least } else { unstated };
        [-reach, reach]
    }
}
