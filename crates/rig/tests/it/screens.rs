use glam::{DQuat, DVec2, DVec3, dvec2, dvec3};
use skidpad_rig::Rig;
use skidpad_rig::screens::{RigDisplay, RigScreen, Speakers};
use skidpad_spec::{Files, Result};

const RIGS: [(&str, &[u8]); 4] = [
    ("rigs/wheel.toml", include_bytes!("../../../../content/rigs/wheel.toml")),
    ("rigs/triple.toml", include_bytes!("../../../../content/rigs/triple.toml")),
    ("rigs/car-lab.toml", include_bytes!("../../../../content/rigs/car-lab.toml")),
    ("rigs/motorcycle-lab.toml", include_bytes!("../../../../content/rigs/motorcycle-lab.toml")),
];

fn read(text: &str, sets: &[&str]) -> Result<RigDisplay> {
    let mut files = Files::with_builtins(RIGS);
    files.insert("mine.toml", text.as_bytes());
    let sets = Vec::from_iter(sets.iter().map(|set| format!("rig.{set}")));
    RigDisplay::read(&Rig::load(&files, Some("mine.toml"), &sets)?.document)
}

fn preset(name: &str, sets: &[&str]) -> RigDisplay {
    read(&format!("base = '{name}'"), sets).unwrap()
}

/// What a place in the camera's picture shows, as a unit vector: x forward, y left, z up.
fn sight(screen: &RigScreen, place: DVec2) -> DVec3 {
    let [left, right, bottom, top] = screen.frustum;
    let across = dvec2(left, bottom) + place * dvec2(right - left, top - bottom);
    let seen = DQuat::from_array(screen.rotation) * across.extend(-1.0);
    dvec3(-seen.z, -seen.x, seen.y).normalize()
}

fn azimuth(sight: DVec3) -> f64 {
    libm::atan2(sight.y, sight.x).to_degrees()
}

/// Of each corner of its warp: the place in the window, what it shows, and its share of the light.
fn corners(screen: &RigScreen) -> Vec<(DVec2, DVec3, f64)> {
    let corners = screen.warp.as_ref().unwrap().corners.iter().copied();
    corners.map(|[x, y, u, v, share]| (dvec2(x, y), sight(screen, dvec2(u, v)), share)).collect()
}

#[test]
fn a_screen_off_to_one_side_shows_what_a_window_there_would() {
    let text =
        "[[screen]]\nname = 'a'\nwidth = 1\nheight = 0.5\ncenter = [1, 0.7, -0.3]\nyaw = '20 deg'\npitch = '-15 deg'";
    let screen = &read(text, &[]).unwrap().screens[0];
    let (yaw, pitch) = (20f64.to_radians(), -15f64.to_radians());
    let left = dvec3(-libm::sin(yaw), libm::cos(yaw), 0.0);
    let up = dvec3(-libm::sin(pitch) * libm::cos(yaw), -libm::sin(pitch) * libm::sin(yaw), libm::cos(pitch));
    for place in [dvec2(0.0, 0.0), dvec2(1.0, 1.0), dvec2(0.3, 0.9)] {
        let point = dvec3(1.0, 0.7, -0.3) + left * (0.5 - place.x) + up * 0.5 * (place.y - 0.5);
        assert!(sight(screen, place).distance(point.normalize()) < 1e-12);
    }
    assert!(screen.warp.is_none() && screen.aspect == 2.0);
}

#[test]
fn neighbors_show_the_same_all_along_their_seam_widened_or_not() {
    for display in [
        preset("triple", &["screen.left.gap=0", "screen.right.gap=0", "screen.center.rise=0.1"]),
        preset("motorcycle-lab", &[]),
        preset("motorcycle-lab", &["screens.widen=1.7", "screen.center.rise=-0.4"]),
    ] {
        let [center, left, right] = &display.screens[..] else { panic!("three screens") };
        for up in [0.0, 0.37, 1.0] {
            assert!(sight(left, dvec2(1.0, up)).distance(sight(center, dvec2(0.0, up))) < 1e-12);
            assert!(sight(right, dvec2(0.0, up)).distance(sight(center, dvec2(1.0, up))) < 1e-12);
        }
        assert_eq!(display.main.as_deref(), Some("center"));
    }
}

#[test]
fn the_frames_of_monitors_hide_what_is_behind_them() {
    let display = preset("triple", &[]);
    let turn = 55f64.to_radians();
    let edge = dvec3(0.6 - 0.008 * libm::sin(turn), 0.299 + 0.008 + 0.008 * libm::cos(turn), 0.0);
    assert!(sight(&display.screens[1], dvec2(1.0, 0.5)).distance(edge.normalize()) < 1e-12);
}

#[test]
fn the_motorcycle_panels_cover_180_degrees_and_show_240() {
    let display = preset("motorcycle-lab", &[]);
    let [_, left, right] = &display.screens[..] else { panic!("three screens") };
    assert!(((left.span[0] - right.span[1]).to_degrees() - 180.0).abs() < 0.01);
    assert!((azimuth(sight(left, dvec2(0.0, 0.5))) - azimuth(sight(right, dvec2(1.0, 0.5))) - 240.0).abs() < 0.01);
    assert_eq!(display.speakers, Speakers::Surround);
}

#[test]
fn the_cylinder_covers_190_degrees_and_the_rear_60_mirrored() {
    let display = preset("car-lab", &[]);
    let spans = Vec::from_iter(display.screens.iter().map(|it| it.span.map(|side| side.to_degrees().round())));
    assert_eq!(spans, [[35.0, -35.0], [95.0, 25.0], [-25.0, -95.0], [210.0, 150.0]]);
    // As in a mirror, what is behind on the left is on the left of the picture.
    for (window, sight, share) in corners(&display.screens[3]) {
        assert!(sight.x < 0.0 && (0.5 - window.x) * sight.y > -1e-9 && share == 1.0);
    }
}

/// Follows each pixel's light from the lens to the cylinder, with nothing from the code under test.
#[test]
fn a_warped_pixel_lands_where_the_eye_looks_for_it() {
    let lens = "screen.left.projector={ position = [-0.5, 0.3, 1.4], yaw = '52 deg', throw = 0.6, aspect = 1.25, shift = [0.02, -0.3] }";
    let (position, yaw) = (dvec3(-0.5, 0.3, 1.4), 52f64.to_radians());
    for (window, sight, _) in corners(&preset("car-lab", &[lens]).screens[1]) {
        let (right, up) = ((window.x - 0.5 + 0.02) / 0.6, (window.y - 0.5 - 0.3) / 0.6 / 1.25);
        let ray = dvec3(libm::cos(yaw) + right * libm::sin(yaw), libm::sin(yaw) - right * libm::cos(yaw), up);
        let mut reach = [0.0, 10.0f64];
        for _ in 0..40 {
            let middle = reach[0].midpoint(reach[1]);
            reach[usize::from((position + ray * middle).truncate().length() > 3.0)] = middle;
        }
        assert!((position + ray * reach[0]).normalize().distance(sight) < 5e-5);
    }
}

#[test]
fn blended_projectors_add_up_to_one_everywhere_and_fade_to_their_edges() {
    let display = preset("car-lab", &[]);
    let columns = display.screens[0].warp.as_ref().unwrap().columns as usize + 1;
    let screens = Vec::from_iter(display.screens[..3].iter().map(corners));
    for row in [0, 7, 20] {
        let share = |corners: &Vec<(DVec2, DVec3, f64)>, angle: f64| {
            let mut cells = corners[row * columns..][..columns].windows(2);
            let between = |cell: &[(DVec2, DVec3, f64)]| {
                let along = (angle - azimuth(cell[0].1)) / (azimuth(cell[1].1) - azimuth(cell[0].1));
                (0.0..=1.0).contains(&along).then(|| cell[0].2 + along * (cell[1].2 - cell[0].2))
            };
            cells.find_map(between).unwrap_or(0.0)
        };
        for angle in (-949..950).map(|tenths| f64::from(tenths) / 10.0) {
            let sum: f64 = screens.iter().map(|it| share(it, angle)).sum();
            assert!((sum - 1.0).abs() < 0.005, "{sum} at {angle}°");
        }
        let [inside, middle, edge] = [24.0, 30.0, 34.9].map(|angle| share(&screens[0], angle));
        assert!(inside == 1.0 && (middle - 0.5).abs() < 0.005 && edge < 0.005);
    }
}

#[test]
fn a_curved_monitor_gives_equal_angles_equal_room_from_its_axis() {
    let display = read("[[screen]]\nname = 'a'\nradius = 1\narc = '120 deg'\nheight = 0.5", &[]).unwrap();
    for (window, sight, _) in corners(&display.screens[0]) {
        assert!((azimuth(sight) - 120.0 * (0.5 - window.x)).abs() < 0.003);
        assert!((sight.z / sight.truncate().length() - 0.5 * (window.y - 0.5)).abs() < 1e-4);
    }
}

#[test]
fn a_nudge_moves_its_own_corner_alone() {
    let nudge = "screen.center.projector.corners=[[0, 0], [-0.02, -0.01], [0, 0], [0, 0]]";
    let [plain, nudged] = [&[][..], &[nudge]].map(|sets| corners(&preset("car-lab", sets).screens[0]));
    assert!((nudged[nudged.len() - 1].0 - plain[plain.len() - 1].0).distance(dvec2(-0.02, -0.01)) < 2e-5);
    assert_eq!(nudged[0], plain[0]);
}

#[test]
fn a_mistake_is_named_with_its_key() {
    for (base, set, key, words) in [
        ("triple", "screen.left.yaw=-55 deg", "screen.left", "positive on the left"),
        ("triple", "screen.left.yaw=-120 deg", "screen.left", "turned away"),
        ("triple", "screen.left.left_of=centre", "screen.left.left_of", "did you mean `center`"),
        ("triple", "screen.left.distance=1", "screen.left.left_of", "not both"),
        ("triple", "screen.center.width=598", "screen.center.width", "to 50 m"),
        ("triple", "screen.center.width=20", "screen.center", "too wide"),
        ("triple", "screen.center.colour=1", "screen.center", "colour"),
        ("triple", "screen.center.name=a&b", "name", "letters"),
        ("triple", "screen.right.name=left", "name", "two screens"),
        ("triple", "screens.main=middle", "screens.main", "`center`"),
        ("triple", "screens.gamma=nan", "screens.gamma", "finite"),
        ("triple", "sound.speakers=7.1", "sound.speakers", "5.1"),
        ("motorcycle-lab", "screens.widen=2.1", "screen.left", "straight behind"),
        ("car-lab", "screen.rear.arc=200 deg", "screen.rear.radius", "half a circle"),
        ("car-lab", "screen.rear.projector.throw=2", "projector.throw", "0.86 or less"),
        ("car-lab", "screen.rear.projector.position=[-4, 0, 0]", "projector.position", "cannot light"),
    ] {
        let error = read(&format!("base = '{base}'"), &[set]).unwrap_err().to_string();
        assert!(error.contains(key) && error.contains(words), "{set}: {error}");
    }
    assert_eq!(preset("triple", &["sound.speakers=5.1"]).speakers, Speakers::Surround);
}
