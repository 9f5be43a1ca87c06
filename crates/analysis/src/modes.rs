//! The roots of a linearized step, and the names that engineers give to them.

use nalgebra::linalg::{Schur, balancing::balance_parlett_reinsch};
use nalgebra::{Complex, DMatrix, DVector};
use skidpad_vehicle::{Linear, Part};

/// A root that turns or shrinks by more than this in one step belongs to the step's own bookkeeping.
const QUICKEST: f64 = 1.5;
/// rad/s. Only slower roots get names.
const QUICKEST_NAMED: f64 = 150.0;
/// rad/s. A motorcycle's driveline may ring up to this, and is no slower than that.
const ABSORBER: [f64; 2] = [30.0, 400.0];
/// rad/s. No weave is as quick as this at the speeds where it could be taken for a wobble.
const SLOWEST_WOBBLE: f64 = 32.0;
/// rad/s. What is quicker is the frame's own twist.
const QUICKEST_WOBBLE: f64 = 100.0;
const SHIFT: f64 = 3.0;
const LATERAL: &[Part] = &[Part::Roll, Part::Yaw, Part::Steer, Part::Carcass, Part::Rider];

/// Roots are `[re, im]`, in 1/s and rad/s.
#[derive(Clone, Debug, PartialEq)]
pub struct Modes {
    /// Both of each pair, from the least damped down.
    pub roots: Vec<[f64; 2]>,
    pub named: Vec<(&'static str, [f64; 2])>,
}

/// A root, and each state's share in it.
struct Mode {
    root: [f64; 2],
    shares: Vec<(Part, f64)>,
}

impl Mode {
    fn share(&self, parts: &[Part]) -> f64 {
        self.shares.iter().filter(|(part, _)| parts.contains(part)).map(|(_, share)| share).sum()
    }

    fn rings(&self) -> bool {
        self.root[1] > 1e-3
    }
}

impl Modes {
    /// None if the eigenvalues do not converge.
    pub fn of(linear: &Linear) -> Option<Self> {
        let size = linear.parts.len();
        let mut change = DMatrix::from_column_slice(size, size, &linear.matrix) - DMatrix::identity(size, size);
        // A state that moves nothing, such as a wheel's angle, or that nothing moves, has no mode worth the name.
        let mut parts = linear.parts.clone();
        let is_idle = |change: &DMatrix<f64>, index: usize| {
            let others = || (0..change.nrows()).filter(move |&other| other != index);
            let is_apart =
                others().all(|it| change[(it, index)] == 0.0) || others().all(|it| change[(index, it)] == 0.0);
            is_apart && !(1e-6..0.99).contains(&change[(index, index)].abs())
        };
        while let Some(index) = (0..parts.len()).find(|&index| is_idle(&change, index)) {
            change = change.remove_row(index).remove_column(index);
            parts.remove(index);
        }
        balance_parlett_reinsch(&mut change);
        // The search judges precision against the diagonal, so no eigenvalue may lie near zero.
        let shifted = &change + DMatrix::identity(parts.len(), parts.len()) * SHIFT;
        let search = |precision| Schur::try_new(shifted.clone(), precision, 30 * parts.len());
        let schur = [1e-14, 1e-12, 1e-10, 1e-8].into_iter().find_map(search)?;

        let (mut roots, mut modes) = (Vec::new(), Vec::new());
        for eigenvalue in schur.complex_eigenvalues().iter().map(|shifted| shifted - SHIFT) {
            // One step multiplies a mode by 1 + eigenvalue, which is exp(root·step).
            let Complex { re, im } = eigenvalue + 1.0;
            let root = [libm::log(libm::hypot(re, im)), libm::atan2(im, re)].map(|it| it / linear.step);
            let size = libm::hypot(root[0], root[1]);
            if size * linear.step < QUICKEST {
                roots.push(root);
            }
            if size < if linear.is_single_track { ABSORBER[1] } else { QUICKEST_NAMED } && root[1] >= 0.0 {
                let shares = parts.iter().copied().zip(participation(&change, eigenvalue)).collect();
                modes.push(Mode { root, shares });
            }
        }
        roots.sort_by(|a, b| b[0].total_cmp(&a[0]).then(b[1].total_cmp(&a[1])));
        modes.sort_by(|a, b| b.root[0].total_cmp(&a.root[0]));
        Some(Self { roots, named: if linear.is_single_track { of_two_wheeler(modes) } else { of_car(&modes) } })
    }
}

/// The product of the left and the right eigenvector, entry by entry, which no choice of units changes. It sums to 1.
fn participation(matrix: &DMatrix<f64>, eigenvalue: Complex<f64>) -> Vec<f64> {
    let size = matrix.nrows();
    let shifted = matrix.map(Complex::from) - DMatrix::identity(size, size) * (eigenvalue + 1e-11);
    let [right, left] = [shifted.clone(), shifted.transpose()].map(|shifted| {
        let (factors, mut vector) =
            (shifted.lu(), DVector::from_fn(size, |it, _| Complex::from(1.0 + libm::sin(it as f64))));
        for _ in 0..2 {
            vector = factors.solve(&vector).map_or(vector, |solved| solved.normalize());
        }
        vector
    });
    let products = Vec::from_iter(right.iter().zip(&left).map(|(right, left)| (right * left).norm_sqr().sqrt()));
    let sum: f64 = products.iter().sum();
    products.into_iter().map(|product| product / sum).collect()
}

/// `modes` run from the least damped down.
fn of_two_wheeler(mut modes: Vec<Mode>) -> Vec<(&'static str, [f64; 2])> {
    let twisting = |mode: &&Mode| mode.share(&[Part::Drive, Part::Engine]);
    let driveline = modes.iter().filter(|mode| mode.root[1] > ABSORBER[0] && mode.share(&[Part::Drive]) > 0.1);
    let absorber = driveline.max_by(|a, b| twisting(a).total_cmp(&twisting(b))).map(|mode| mode.root);
    modes.retain(|mode| mode.share(LATERAL) > 0.5 && libm::hypot(mode.root[0], mode.root[1]) < QUICKEST_NAMED);
    let steering = |mode: &&Mode| mode.share(&[Part::Steer]);
    let quick =
        modes.iter().filter(|mode| (SLOWEST_WOBBLE..QUICKEST_WOBBLE).contains(&mode.root[1]) && steering(mode) > 0.2);
    let wobble = quick.max_by(|a, b| steering(a).total_cmp(&steering(b))).map(|mode| mode.root);
    // The rider's own sway mixes with the weave, which is the one that has less of it.
    let mut slow =
        modes.iter().filter(|mode| mode.rings() && Some(mode.root) != wobble && mode.root[1] < SLOWEST_WOBBLE * 1.5);
    let weave = slow.find(|mode| mode.share(&[Part::Rider]) < 0.35);
    // Near a standstill the weave is two real roots, which are the first.
    let mut real =
        modes.iter().filter(|mode| !mode.rings()).skip(if weave.is_some() { 0 } else { 2 }).map(|mode| mode.root);
    let (capsize, castering) = (real.next(), real.next().filter(|_| wobble.is_none()));
    let named = [
        ("weave", weave.map(|mode| mode.root)),
        ("wobble", wobble),
        ("capsize", capsize),
        ("castering", castering),
        ("absorber", absorber),
    ];
    named.into_iter().filter_map(|(name, root)| Some((name, root?))).collect()
}

/// Each name goes to the mode in which its part has the greatest share.
fn of_car(modes: &[Mode]) -> Vec<(&'static str, [f64; 2])> {
    let names = [
        ("yaw", Part::Yaw),
        ("roll", Part::Roll),
        ("bounce", Part::Bounce),
        ("pitch", Part::Pitch),
        ("hop", Part::Hop),
        ("shuffle", Part::Engine),
    ];
    let mut named: Vec<(&str, [f64; 2])> = Vec::new();
    for (name, part) in names {
        let is_free = |mode: &&Mode| named.iter().all(|(_, root)| *root != mode.root);
        let swings = |mode: &&Mode| part == Part::Yaw || mode.root[1] > 0.4 * mode.root[0].abs().max(1.0);
        let best =
            modes.iter().filter(is_free).filter(swings).max_by(|a, b| a.share(&[part]).total_cmp(&b.share(&[part])));
        named.extend(best.filter(|mode| mode.share(&[part]) > 0.15).map(|mode| (name, mode.root)));
    }
    named
}
