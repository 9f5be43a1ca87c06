//! The time of day against spherical astronomy, and what weather does to sight and grip.

use crate::{document, try_world, world};
use glam::DVec3;
use skidpad_world::{SurfaceId, Weather, World};

fn under(weather: &str) -> World {
    world(&format!("[weather]\n{weather}"), None)
}

fn sun_at(time: &str) -> DVec3 {
    under(&format!("time = '{time}'")).weather().sun.unwrap().into()
}

#[test]
fn the_sun_rises_in_the_east_stands_south_at_noon_and_sets_when_the_sunrise_equation_says() {
    let noon = sun_at("12:00");
    assert!(
        noon.x.abs() < 1e-12 && noon.y < 0.0 && (libm::asin(noon.z).to_degrees() - (90.0 - 48.0 + 15.0)).abs() < 1e-9
    );
    assert!(sun_at("06:00").x > 0.9 && sun_at("18:00").x < -0.9 && sun_at("24:00").y > 0.8);
    // cos H = -tan 48° tan 15° gives H = 107.31°, which is 7 h 9 min 15 s.
    assert!(sun_at("19:09").z > 0.0 && sun_at("19:10").z < 0.0);
    assert!(sun_at("04:50").z < 0.0 && sun_at("04:51").z > 0.0);
    let winter = |time| world(&format!("season = 'winter'\nweather.time = '{time}'"), None).weather().sun.unwrap()[2];
    assert!(winter("16:50") > 0.0 && winter("16:51") < 0.0);
}

#[test]
fn the_evening_darkens_steadily_and_something_above_the_horizon_always_casts_the_shadows() {
    let worlds = Vec::from_iter((48..=96).map(|it| under(&format!("time = '{}:{:02}'", it / 4, it % 4 * 15))));
    let weathers = Vec::from_iter(worlds.iter().map(World::weather));
    assert!(weathers.windows(2).all(|it| it[1].daylight() <= it[0].daylight() && it[1].darkness() >= it[0].darkness()));
    assert_eq!([weathers[0].darkness(), weathers[48].darkness()], [0.0, 1.0]);
    assert!(worlds.iter().all(|world| world.sun(0.0).z > 0.1));
    let is_dark = |text| under(text).weather().is_dark();
    assert!(!is_dark("time = '18:30'") && is_dark("time = '19:30'") && is_dark("time = 21:30"));
    assert!(!is_dark("kind = 'rain'") && under("kind = 'rain'").weather().needs_lights());
}

#[test]
fn weather_gives_asphalt_the_grip_of_the_wet_snowy_and_icy_surfaces_and_gives_no_surface_more() {
    let dry = world("", None);
    assert_eq!((dry.weather(), dry.has_weather()), (Weather::default(), false));
    for (kind, like) in [("rain", SurfaceId::WET_ASPHALT), ("snow", SurfaceId::PACKED_SNOW), ("ice", SurfaceId::ICE)] {
        let world = under(&format!("kind = '{kind}'"));
        let friction = world.surface(SurfaceId::ASPHALT).friction;
        assert!(
            (friction - dry.surface(like).friction).abs() < 1e-12 && (friction - world.weather().grip()).abs() < 1e-12
        );
        assert_eq!(world.surface(like).friction, dry.surface(like).friction);
        for (now, before) in world.surfaces().iter().zip(dry.surfaces()) {
            assert!(now.friction <= before.friction && now.is_plain() == before.is_plain(), "{kind}: {}", now.name);
        }
        assert_eq!(world.dry_surfaces(), dry.surfaces());
        assert_eq!(world.retuned(&document("").unwrap()).unwrap().surfaces(), dry.surfaces());
    }
    let grip = |text| under(text).surface(SurfaceId::ASPHALT).friction;
    assert!(grip("kind = 'fog'") < 1.0 && grip("kind = 'rain'\nintensity = 1") < grip("kind = 'rain'"));
}

#[test]
fn a_fog_bank_thickens_the_air_toward_its_middle() {
    let world = under("visibility = '2 km'\nbank = [{ at = [500, 0], radius = 200, visibility = 50 }]");
    let at = |x: f64| world.weather_at(DVec3::X * x).visibility;
    assert!(at(299.0) == 2000.0 && (at(401.0) - 50.0).abs() < 1e-9 && at(330.0) > at(370.0));
    assert!((libm::exp(-2000.0 * world.weather().extinction()) - 0.05).abs() < 1e-12);
}

#[test]
fn bad_weather_is_refused_by_its_key() {
    for (text, words) in [
        ("weather.kind = 'rian'", ["weather.kind", "rain"]),
        ("weather.time = '25:00'", ["weather.time", "21:30"]),
        ("weather.time = '9:60'", ["weather.time", "21:30"]),
        ("weather.time = 21", ["weather.time", "21:30"]),
        ("weather.time = 2020-01-01", ["weather.time", "21:30"]),
        ("weather.visibility = 1", ["weather.visibility", "from 5"]),
        ("weather.intensity = 3", ["weather.intensity", "0 to 1"]),
        ("weather.bank = [{ at = [0, 0], radius = 9 }]", ["weather.bank", "visibility"]),
        ("body = 'moon'\nweather.kind = 'rain'", ["weather", "Moon"]),
    ] {
        let error = try_world(text, None).unwrap_err().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{text}: {error}");
    }
}
