use crate::{DT, G, hold, pushed, ramped_in, read};
use skidpad_motion::{Cueing, Sample};
use skidpad_spec::Random;

const RIGS: [&str; 5] = [
    "shaker.limit = 0.7\nwashout.translation = { scale = 2, limit = 50 }\nwashout.rotation = { scale = 2, limit = 9 }",
    "hexapod = { stroke = 0.1, speed = 0.1, pivot = [0.2, 0, 1] }",
    "platform = 'seat'",
    "platform = 'mock-up'",
    "platform = 'yaw-chair'",
];

fn outputs(cueing: &Cueing) -> Vec<f64> {
    cueing.pose().to_array().into_iter().chain([cueing.steer()]).chain(cueing.legs().into_iter().flatten()).collect()
}

#[test]
fn no_input_takes_an_output_past_its_limits_and_each_comes_home() {
    for rig in RIGS {
        let spec = read(rig).unwrap();
        let (mut cueing, mut random) = (Cueing::new(&spec), Random(7));
        let (rest, mut most_used) = (outputs(&cueing), 0.0_f64);
        let mut limits = Vec::from_iter(spec.limits().map(|it| (it.travel, it.rate)));
        limits.extend([(0.5 * spec.hexapod.stroke, spec.hexapod.speed); 6]);
        for spell in 0..60 {
            let size = [3.0, 30.0, 1e6][random.below(3)];
            let mut sample = Sample::of(std::array::from_fn(|_| size * random.between(-1.0, 1.0)), G).unwrap();
            if spell % 20 == 19 {
                sample.rates.x = f64::NAN;
            }
            let steps = if spell == 59 { 15_000 } else { random.below(1500) };
            for _ in 0..steps {
                let before = outputs(&cueing);
                cueing.step(Some(&sample), DT);
                for (index, now) in outputs(&cueing).into_iter().enumerate() {
                    assert!((now - rest[index]).abs() <= limits[index].0 + 1e-12, "{rig}: {index} at {now}");
                    assert!((now - before[index]).abs() <= limits[index].1 * DT + 1e-12, "{rig}: {index} too fast");
                }
                assert!(cueing.shake().abs() <= 0.7);
                most_used = most_used.max(cueing.travel_used());
            }
        }
        assert!(most_used > 0.9, "{rig} used only {most_used}");
        assert!(cueing.is_at_rest(), "{rig}: {:?}", cueing.pose());
    }
}

#[test]
fn it_returns_gently_and_ramps_in_again() {
    let mut cueing = ramped_in("");
    let braking = pushed(-6.0, 0.0, 0.0);
    let tilted = hold(&mut cueing, &braking, 15.0, |it| it.pose().angles.y)[14_999];
    assert!(tilted > 0.2);
    let mut pitch = vec![tilted];
    while !cueing.is_at_rest() && pitch.len() < 10_000 {
        cueing.step(None, DT);
        pitch.push(cueing.pose().angles.y);
    }
    assert!(pitch[50] < tilted - 1e-3 && (2000..4000).contains(&pitch.len()), "{}", pitch.len());
    assert!(pitch.windows(2).all(|it| (it[1] - it[0]).abs() <= 6_f64.to_radians() * DT + 1e-12));
    assert!(pitch.iter().all(|it| *it > -1e-4));
    let used = hold(&mut cueing, &braking, 0.2, |it| it.travel_used());
    assert!(used[199] > 0.0 && used[199] < 0.005, "{}", used[199]);
}

/// Cut off at its end, it would be stopped at 10 m/s².
#[test]
fn it_comes_to_the_end_of_its_travel_without_a_jolt() {
    let mut cueing = ramped_in("washout.translation.scale = 1\nwashout.tilt.limit = 0");
    let surge = hold(&mut cueing, &pushed(3.0, 0.0, 0.0), 6.0, |it| it.pose().position.x);
    let accelerations = surge.windows(41).map(|it| (it[0] - 2.0 * it[20] + it[40]).abs() / (0.02 * 0.02));
    let (farthest, hardest) = (surge.iter().copied().fold(0.0, f64::max), accelerations.fold(0.0, f64::max));
    assert!(farthest > 0.2 && hardest < 3.0, "{farthest} {hardest}");
}
