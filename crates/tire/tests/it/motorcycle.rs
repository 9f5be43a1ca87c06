//! The motorcycle Magic Formula against points that were worked out apart from this code.

use crate::rig;
use skidpad_tire::Operating;

#[test]
fn it_gives_the_published_fits_forces_and_moment() {
    // Load, slip ratio, side slip and camber; then Fx, Fy and Mz with y right and z down.
    #[rustfmt::skip]
    let points = [
        ("front", [1100.0, 0.05, 0.0, 0.0, 1141.36, 0.0, 0.0]),
        ("front", [1100.0, -0.1, 0.0, 0.0, -1490.09, 0.0, 0.0]),
        ("front", [1100.0, 0.0, 0.03, 0.0, 0.0, 537.88, -6.02]),
        ("front", [1100.0, 0.0, 0.0, 0.5, 0.0, 518.6, 16.34]),
        ("front", [1100.0, 0.0, 0.02, 0.7, 0.0, 1146.27, 19.25]),
        ("front", [1650.0, 0.05, 0.03, 0.5, 1660.86, 1379.46, 4.27]),
        ("rear", [1600.0, 0.05, 0.0, 0.0, 1647.9, 0.0, 0.0]),
        ("rear", [1600.0, -0.1, 0.0, 0.0, -2132.62, 0.0, 0.0]),
        ("rear", [1600.0, 0.0, 0.03, 0.0, 0.0, 656.27, -14.4]),
        ("rear", [1600.0, 0.0, 0.0, 0.5, 0.0, 515.77, 28.96]),
        ("rear", [1600.0, 0.0, 0.02, 0.7, 0.0, 1153.32, 26.78]),
        ("rear", [2400.0, 0.05, 0.03, 0.5, 2387.22, 1398.48, 14.75]),
    ];
    for (end, [fz, kappa, beta, camber, fx, fy, mz]) in points {
        let at = Operating { fz, kappa, alpha: libm::atan(beta), camber, ..Operating::default() };
        let found = rig::tire(&format!("motorcycle-{end}")).measure(&at);
        let errors = [found.fx - fx, found.fy + fy, found.mz + mz];
        assert!(errors.iter().all(|error| error.abs() < 0.011), "{end} at {at:?}: {errors:?}");
    }
}
