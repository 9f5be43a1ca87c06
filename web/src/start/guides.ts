// What is done outside the page: the lines to begin with, and the manual's page. The tests run these lines.

export const GUIDES = {
  together: {
    page: 'docs/classroom.md',
    lines: ['skidpad hub --listen 0.0.0.0 --token room-twelve-in-may --https'],
  },
  tests: {
    page: 'docs/maneuvers.md',
    lines: [
      'skidpad run step-steer --vehicle sedan --out report.html',
      'skidpad run braking --vehicle sedan --set vehicle.tire=mine.tir',
      'skidpad sweep lane-change --vary start.speed=20,25,30',
    ],
  },
  python: {
    page: 'docs/python.md',
    lines: [
      'import skidpad',
      'sim = skidpad.Simulation(vehicle="sedan", set={"start.speed": "80 km/h"})',
      'sim.set_inputs(brake=1)',
      'print(sim.record(5.0, ["x", "speed"]))',
    ],
  },
  study: {
    page: 'docs/studies.md',
    lines: ['skidpad show steering-feel > mine.toml', 'skidpad study mine.toml'],
  },
};

export type GuideName = keyof typeof GUIDES;
