//! Times the casting of a run's LiDAR sweeps and camera images, for `cargo xtask bench`.
//! Usage: sensor_time SCENARIO DRIVER|- SECONDS [KEY=VALUE]...

use std::error::Error;
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [scenario, driver, seconds, set @ ..] = &arguments[..] else {
        return Err("usage: sensor_time SCENARIO DRIVER|- SECONDS [KEY=VALUE]...".into());
    };
    let (driver, duration) = (Some(driver.clone()).filter(|it| it != "-"), Some(seconds.parse()?));
    let setup = skidpad_drive::Setup {
        scenario: Some(scenario.clone()),
        driver,
        duration,
        set: set.to_vec(),
        ..Default::default()
    };
    let (mut drive, _) = skidpad_host::files::start(&setup).map_err(|error| error.to_string())?;
    drive.listen(true);
    let (mut scene, mut times, mut rays, mut returns) = (Default::default(), Vec::new(), 0, 0);
    let whole = Instant::now();
    while !drive.ended() {
        drive.advance(100)?;
        for (_, reading) in drive.take_readings() {
            let clock = Instant::now();
            if let Some(sweep) = reading.sweep(&mut scene) {
                rays += usize::from(sweep.rings) * usize::from(sweep.columns);
                returns += sweep.points.len();
            } else if let Some(image) = reading.image(&mut scene) {
                rays += image.depth.len();
                returns += image.depth.iter().filter(|depth| depth.is_finite()).count();
            }
            times.push(clock.elapsed().as_secs_f64());
        }
    }
    // The first reading builds the scene around it. Those after it extend that as the vehicle moves.
    let [first, rest @ ..] = &times[..] else { return Err("there was no reading".into()) };
    let timing = serde_json::json!({
        "factor": drive.time() / whole.elapsed().as_secs_f64(),
        "first": first,
        "each": rest.iter().sum::<f64>() / rest.len() as f64,
        "rays": rays / times.len(),
        "hit": returns as f64 / rays as f64,
    });
    println!("{timing}");
    Ok(())
}
