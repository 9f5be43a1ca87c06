// Every word that the page itself says. Lessons and the simulator bring their own; index.html holds the three
// messages that must show when no script runs.

export const text = {
  tagline: 'Ride anywhere, on honest physics',
  view: 'The ride. Press H for the controls, or Escape for the menu.',

  loading: {
    download: 'Fetching the simulator',
    read: 'Checking the tires',
    world: 'Shaping the land',
    label: 'Loading',
    reading: 'Getting the next ride ready',
    cancel: 'Cancel',
    tip: 'Tip: drop an elevation map or a 3-D model on this page, and ride on it.',
  },

  phone: {
    label: 'Phone',
    speed: { mph: 'mph', kmh: 'km/h' },
    feet: 'ft',
    miles: 'mi',
    meters: 'm',
    kilometers: 'km',
    north: 'N',
    cardinals: ['east', 'northeast', 'north', 'northwest', 'west', 'southwest', 'south', 'southeast'],
    heading: (cardinal: string) => `Heading ${cardinal}`,
    bearing: (hour: number) => `The target is at ${hour} o'clock`,
    gears: { '-1': 'R', '0': 'N', '1': 'D' } as Record<string, string>,
    gear: 'Gear',
    twoWheelDrive: '2WD',
    fourWheelDrive: '4WD',
    levels: {
      safe: { skid: 'Steady', tip: 'Steady' },
      caution: { skid: 'Ease off', tip: 'Ease off' },
      danger: { skid: 'Skid risk', tip: 'Tip risk' },
    },
    messages: 'Messages',
  },

  balance: {
    label: 'Balance',
    levels: { safe: 'Balanced', caution: 'Getting light', danger: 'Tipping' },
    airborne: 'In the air',
    advice: 'Keep the dot between the wheels',
    ground: 'Tire forces',
    weight: 'Weight and momentum',
  },

  rewind: {
    rewinding: 'Rewinding',
    reasons: {
      rollover: 'You rolled over',
      water: 'The water was too deep',
      out_of_bounds: 'You left the riding area',
      held: 'Let go to ride on from here',
    },
    seconds: (seconds: string) => `−${seconds} s`,
  },

  lesson: {
    riding: 'Lesson',
    passed: 'Lesson passed',
    failed: 'Not this time',
    time: 'Time',
    crashes: 'Crashes',
    retry: 'Try again',
    causes: {
      rollover: 'You rolled over.',
      water: 'You ended up in the water.',
      out_of_bounds: 'You left the riding area.',
      timeout: 'Time ran out.',
    } as Record<string, string>,
  },

  paused: 'Paused. Drag to look around; {pause} rides on.',
  fault: {
    title: 'The physics had to stop',
    remedy: 'Press {reset} to reset the vehicle, or hold {rewind} to rewind.',
  },
  cameras: { chase: 'Chase', rider: "Rider's eyes", orbit: 'Orbit' },

  menu: {
    open: 'Menu',
    title: 'Paused',
    resume: 'Resume',
    restart: 'Restart',
    leave: 'Leave the lesson',
    file: 'Open a file',
    pages: { ride: 'Ride', settings: 'Settings', controls: 'Controls' },
    vehicle: 'Vehicle',
    world: 'World',
    scenario: 'Scenario',
    lessons: 'Lessons here',
    ownFile: 'Your file',
    assumed: 'Assumed while loading',
    units: 'Units',
    quality: 'Picture quality',
    qualities: { auto: 'Automatic', low: 'Low', medium: 'Medium', high: 'High' },
    camera: 'Camera',
    forces: 'Force arrows',
    shown: 'Shown',
    hidden: 'Hidden',
  },

  controls: {
    action: 'To',
    keyboard: 'Keyboard',
    pad: 'Gamepad',
    pointer: 'Drag to look around; scroll or pinch to zoom.',
    rows: {
      forward: 'Go',
      back: 'Brake, then reverse',
      steer: 'Steer',
      brake: 'Both brakes',
      brakes: 'Front, rear brake',
      lean: 'Lean sideways',
      lean_forward: 'Lean forward, back',
      four_wheel_drive: '2WD or 4WD',
      rewind: 'Rewind (hold)',
      reset: 'Back on your wheels',
      retry: 'Start again',
      camera: 'Change camera',
      look: 'Look around',
      forces: 'Force arrows',
      pause: 'Freeze time',
      help: 'Controls',
      menu: 'Menu',
    },
  },
  keys: {
    ArrowUp: '↑',
    ArrowDown: '↓',
    ArrowLeft: '←',
    ArrowRight: '→',
    Escape: 'Esc',
    Comma: ',',
    Period: '.',
  } as Record<string, string>,
  pad: {
    buttons: ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Back', 'Start', 'L3', 'R3', '✚ ↑', '✚ ↓', '✚ ←', '✚ →'],
    sticks: ['Left stick', 'Right stick'],
  },

  files: {
    drop: 'Drop to ride',
    kinds: 'Terrain (.tif, .asc, .obj, .glb, .gltf), or a vehicle, world or scenario (.toml)',
    line: (line: number, column?: number | null) => (column ? `line ${line}, column ${column}` : `line ${line}`),
    tooLarge: (megabytes: number, limit: number) =>
      `${megabytes} MB is more than the page takes, which is ${limit} MB. Crop the terrain or make it coarser.`,
    unreadable: 'The browser could not read this. If it is a folder, open it and drop the files inside.',
    notRidable: 'This cannot be ridden by itself. Drop it together with the vehicle, world or scenario that names it.',
    several: (names: string[]) => `Only one of these can be ridden at a time: ${names.join(', ')}. Drop just one.`,
    assumed: (count: number) => `Loaded with ${count === 1 ? 'a note' : `${count} notes`}. {menu} shows more.`,
  },

  problems: {
    refused: { title: 'That did not load', remedy: '' },
    missing: { title: 'One more file is needed', remedy: 'Drop it on the page, or choose it.' },
    load: {
      title: 'That did not load',
      remedy: 'The browser may have run out of memory or lost its connection. Try a smaller file, or reload the page.',
    },
    download: { title: 'The download failed', remedy: 'Check the connection, then reload the page.' },
    webgl: {
      title: 'This browser cannot draw in 3-D',
      remedy:
        "Skidpad needs WebGL 2. Turn on graphics acceleration in the browser's settings and restart it, or use a current Chrome, Edge, Firefox or Safari.",
    },
    wasm: {
      title: 'This browser cannot run the simulator',
      remedy:
        'Skidpad needs WebAssembly. Turn off lockdown or enhanced security mode for this site, or use a current Chrome, Edge, Firefox or Safari.',
    },
    graphics: {
      title: 'The picture was lost',
      remedy: 'The graphics driver restarted. If the picture does not come back, reload and choose a lower quality.',
    },
    crash: { title: 'The simulator stopped', remedy: 'This is a fault in Skidpad. Reload the page to ride again.' },
  },
  remedies: {
    back: 'Back to the ride',
    choose: 'Choose a file',
    default: 'Ride in the valley',
    reload: 'Reload',
  },
};
