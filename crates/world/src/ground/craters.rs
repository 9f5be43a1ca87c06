//! Impact craters as formulas: a bowl, a raised rim and a blanket of ejecta, with a continuous slope throughout.

use glam::{DVec2, FloatExt};

use super::grid::Sample;
use crate::cells::{Cells, cell_of, cells_over};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crater {
    pub center: DVec2,
    /// To the crest of the rim, m.
    pub radius: f64,
    /// From the crest down to the floor, m.
    pub depth: f64,
    /// Of the crest above the ground around, m.
    pub rim: f64,
    /// From 0, fresh and sharp, to 1, old and rounded.
    pub wear: f64,
}

impl Crater {
    /// The ejecta end this many radii beyond the crest.
    const BLANKET: f64 = 1.2;

    pub fn reach(&self) -> f64 {
        (1.0 + Self::BLANKET) * self.radius
    }

    /// The share of the radius at which the bowl is steepest, and how quickly the ejecta thin.
    fn sharpness(&self) -> (f64, f64) {
        (f64::lerp(0.85, 0.55, self.wear), f64::lerp(5.0, 2.0, self.wear))
    }

    /// With x in radii and u across the blanket: the bowl is x²/a up to a and then 1 - (1 - x)²/(1 - a), and the
    /// ejecta are (1 - u²)²/(1 + k²u²), which for a fresh crater is near the x⁻³ of real ones.
    #[inline]
    fn sample(&self, offset: DVec2) -> Sample {
        let (distance, (a, k)) = (offset.length(), self.sharpness());
        let x = distance / self.radius;
        let (height, rate) = if x < a {
            (self.rim - self.depth * (1.0 - x * x / a), 2.0 * self.depth * x / a)
        } else if x < 1.0 {
            let fall = self.depth * (1.0 - x) / (1.0 - a);
            (self.rim - fall * (1.0 - x), 2.0 * fall)
        } else {
            let u = (x - 1.0) / Self::BLANKET;
            let (end, thin) = (1.0 - u * u, 1.0 / (1.0 + k * k * u * u));
            let height = self.rim * end * thin;
            (height * end, -height * u * (4.0 + 2.0 * k * k * end * thin) / Self::BLANKET)
        };
        Sample { height, slope: offset * (rate / (self.radius * distance.max(1e-9))) }
    }

    /// Bounds on the height, the slope and the second derivative, no nearer to the center than `distance`.
    fn limits(&self, distance: f64) -> [f64; 3] {
        let ((a, k), blanket) = (self.sharpness(), Self::BLANKET * self.radius);
        let outside =
            [self.rim, self.rim * (0.65 * k + 1.54) / blanket, self.rim * (2.0 * k * k + 4.0) / (blanket * blanket)];
        if distance > self.radius {
            return outside;
        }
        let slope = 2.0 * self.depth / self.radius;
        [self.rim, outside[1].max(slope), outside[2].max(slope / ((1.0 - a) * self.radius))]
    }
}

/// Sorted by size into maps of ever larger squares, so that a point is near only a few of each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Craters(Vec<Cells<Vec<Crater>>>);

/// Of a map's squares, m.
#[inline]
fn side(map: usize) -> f64 {
    f64::from(8_u32 << (2 * map))
}

impl Craters {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives the most craters that now share one of its squares.
    pub fn add(&mut self, crater: Crater) -> usize {
        let (reach, mut most) = (crater.reach(), 0);
        let map = (0..8).find(|&map| reach <= side(map)).unwrap_or(8);
        self.0.resize_with(self.0.len().max(map + 1), Cells::default);
        for cell in cells_over(crater.center - reach, crater.center + reach, side(map)) {
            let square = self.0[map].entry(cell, Vec::new);
            square.push(crater);
            most = most.max(square.len());
        }
        most
    }

    #[inline]
    fn over(&self, p: DVec2, mut visit: impl FnMut(&Crater, DVec2)) {
        for (map, squares) in self.0.iter().enumerate() {
            for crater in squares.get(cell_of(p, side(map))).into_iter().flatten() {
                let (offset, reach) = (p - crater.center, crater.reach());
                if offset.length_squared() < reach * reach {
                    visit(crater, offset);
                }
            }
        }
    }

    pub fn sample(&self, p: DVec2) -> Sample {
        let mut sum = Sample::default();
        self.over(p, |crater, offset| sum = sum + crater.sample(offset));
        sum
    }

    /// How thickly unweathered ejecta lie, 0 to 1. They are lighter than the ground around.
    pub fn freshness(&self, p: DVec2) -> f64 {
        let mut most: f64 = 0.0;
        self.over(p, |crater, offset| {
            let (near, young) = (1.0 - offset.length_squared() / (crater.reach() * crater.reach()), 1.0 - crater.wear);
            most = most.max(near * near * young * young);
        });
        most
    }

    /// Bounds on the height, the slope and the second derivative within `radius` of `center`.
    pub fn limits(&self, center: DVec2, radius: f64) -> [f64; 3] {
        let add = |a: [f64; 3], b: [f64; 3]| std::array::from_fn(|i| a[i] + b[i]);
        let larger = |a: [f64; 3], b: [f64; 3]| std::array::from_fn(|i| a[i].max(b[i]));
        let sum = |square: &Vec<Crater>| {
            let gaps = square.iter().map(|crater| (crater, crater.center.distance(center) - radius));
            gaps.filter(|(crater, gap)| *gap < crater.reach()).map(|(it, gap)| it.limits(gap)).fold([0.0; 3], add)
        };
        let of_map = |(map, squares): (usize, &Cells<Vec<Crater>>)| {
            if radius > 4.0 * side(map) {
                return squares.iter().map(|(_, square)| sum(square)).fold([0.0; 3], larger);
            }
            let near = cells_over(center - radius, center + radius, side(map)).filter_map(|cell| squares.get(cell));
            near.map(sum).fold([0.0; 3], larger)
        };
        self.0.iter().enumerate().map(of_map).fold([0.0; 3], add)
    }
}
