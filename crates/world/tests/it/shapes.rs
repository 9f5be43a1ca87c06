use skidpad_world::{Nearby, Obstacle};

use super::*;

fn obstacles(world: &World, center: DVec3, radius: f64) -> Vec<Obstacle> {
    let mut nearby = Nearby::default();
    world.gather(center, radius, &mut nearby);
    nearby.obstacles
}

const YARD: &str = "
    box = [{ at = [10, 0], size = [2, 4, 1] }, { at = [10, 20], size = [3, 1, 2], heading = 0.7, pitch = 0.3, roll = -0.4 }]
    ramp = [{ at = [20, 0], size = [4, 2, 3] }]
    wall = [{ from = [30, -5], to = [30, 5], height = 2, thickness = '5 cm' }]
    rock = [{ at = [40, 0], height = '10 cm' }, { at = [45, 0], height = 1.5 }, { at = [50, 0], height = 1, round = true }]
    tree = [{ at = [60, 0] }]
    building = [{ at = [80, 0], size = [10, 6, 3], roof_height = 2 }]";

#[test]
fn distances_match_closed_forms() {
    let world = world(YARD, None);
    let distance = |p: [f64; 3]| {
        obstacles(&world, p.into(), 3.5).iter().map(|o| o.shape.touch(p.into()).distance).fold(f64::MAX, f64::min)
    };
    assert_near(distance([12.0, 4.0, 3.0]), 3.0, 1e-12);
    assert_near(distance([10.9, 0.0, 0.5]), -0.1, 1e-12);
    assert_near(distance([20.0, 0.0, 2.5]), 0.8, 1e-12);
    assert_near(distance([23.0, 3.0, 5.0]), 3.0, 1e-12);
    assert_near(distance([29.0, 0.0, 1.0]), 0.975, 1e-12);
    assert_near(distance([50.0, 1.8, 2.4]), 2.0, 1e-12);
    assert_near(distance([84.0, 0.0, 6.0]), 1.0, 1e-12);
    assert_near(world.top_at(80.0, 1.5).unwrap().z, 4.0, 1e-8);
    assert_eq!(world.top_at(60.0, 0.0).unwrap().z, 0.0, "a tree is not stood on");
    let rock = obstacles(&world, DVec3::new(40.0, 0.0, 0.0), 1.0)[0];
    assert_near(rock.shape.touch(DVec3::new(40.0, 0.0, 1000.0)).distance, 999.9, 1e-4);
}

#[test]
fn every_shape_has_a_true_distance_field_and_rays_agree_with_it() {
    let all = obstacles(&world(YARD, None), DVec3::ZERO, 200.0);
    assert_eq!(all.iter().map(|obstacle| obstacle.id).collect::<Vec<_>>(), (0..10).collect::<Vec<_>>());
    for Obstacle { shape, center, radius, .. } in all {
        for p in points(300).map(|p| center + 1.5 * radius * p) {
            let touch = shape.touch(p);
            let nearest = p - touch.normal * touch.distance;
            assert_near(shape.touch(nearest).distance, 0.0, 1e-9);
            assert!(nearest.distance(center) <= radius + 1e-9);
            if touch.distance > 0.0 {
                let rate = |axis: DVec3| (shape.touch(p + 1e-7 * axis).distance - touch.distance) / 1e-7;
                assert_near(DVec3::from(DVec3::AXES.map(rate)).distance(touch.normal), 0.0, 1e-3);
                assert_near(shape.cast(p, -touch.normal, 100.0).unwrap().0, touch.distance, 1e-8);
                assert_eq!(shape.cast(p, touch.normal, 100.0), None);
            }
        }
    }
}

#[test]
fn a_drawn_rock_is_the_rock_that_is_hit() {
    let world = world("slope = 0.3\nrock = [{ at = [9, 0], height = 2 }]", None);
    let (scenery, shape) = (world.scenery(), obstacles(&world, DVec3::ZERO, 50.0)[0].shape);
    let rock = &scenery.rocks[0];
    let hull = &scenery.rock_shapes[usize::from(rock.shape)];
    assert_eq!(hull.triangles.len(), 2 * hull.vertices.len() - 4, "a closed surface");
    let rotation = glam::DQuat::from_array(rock.rotation.map(f64::from));
    for triangle in &hull.triangles {
        let middle = triangle.iter().map(|&i| DVec3::from(hull.vertices[usize::from(i)])).sum::<DVec3>() / 3.0;
        let drawn = DVec3::from(rock.position) + rotation * middle * f64::from(rock.scale);
        assert_near(shape.touch(drawn).distance, 0.0, 1e-5);
    }
}
