// Paints each replay's frames: convex parts, projected and sorted from back to front.
for (const figure of document.querySelectorAll('.clip')) {
  const { seconds, figures, frames } = JSON.parse(figure.querySelector('script').textContent);
  const [button, slider, caption] = ['button', 'input', 'output'].map((name) => figure.querySelector(name));
  // From ahead, left and up to right, down and away.
  const projections = [([x, y, z]) => [-y, -z, x], ([x, y, z]) => [x, -z, y]];
  const SLOW = 0.25;

  const cross = (a, b) => [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
  const place = (pose, point) => {
    const axis = pose.slice(3, 6);
    const once = cross(axis, point);
    const twice = cross(axis, once);
    return point.map((part, i) => pose[i] + part + 2 * (pose[6] * once[i] + twice[i]));
  };
  const hull = (points) => {
    const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    const half = (chain, point) => {
      while (chain.length > 1 && turn(chain.at(-2), chain.at(-1), point) <= 0) chain.pop();
      return [...chain, point];
    };
    return [...sorted.reduce(half, []), ...sorted.reverse().reduce(half, [])];
  };
  const line = (points) => `M${points.map(([x, y]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join('L')}`;

  const paintFigure = ([index, poses], project, unit) => {
    const poseOf = (body) => poses[Math.min(body, poses.length - 1)];
    const shown = figures[index].filter((part) => poseOf(part.points[0][0]) && poseOf(part.points.at(-1)[0]));
    return shown.map(({ color, radius, points }) => {
      const seen = points.map(([body, point]) => project(place(poseOf(body), point)));
      const depths = seen.map((point) => point[2]);
      const depth = 0.7 * Math.min(...depths) + 0.3 * Math.max(...depths);
      const path = `d="${line(hull(seen))}Z"`;
      const edge = `<path ${path} class="edge" stroke-width="${2 * radius + 0.6 * unit}"/>`;
      const svg = `${edge}<path ${path} fill="${color}" stroke="${color}" stroke-width="${2 * radius + 0.1 * unit}"/>`;
      return { depth, svg, layer: index === 0 ? 'vehicle' : depth < -30 * unit ? 'before' : 'behind' };
    });
  };
  const paintArrow = ([start, along], kind, project, unit) => {
    const [[x, y], [dx, dy]] = [project(start), project(along)];
    const length = Math.hypot(dx, dy) / unit;
    if (length < 1.5) return '';
    const neck = length - Math.min(5, length);
    const turn = `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI}) scale(${unit})`;
    const ball = kind === 'weight-force' ? '<circle r="2.4"/>' : '';
    return `<g class="${kind}" transform="${turn}"><path d="M0 -1H${neck}v-1.8L${length} 0L${neck} 2.8v-1.8H0Z"/>${ball}</g>`;
  };
  const paint = () => {
    const frame = frames[Math.round(slider.valueAsNumber)];
    caption.innerHTML = frame.caption;
    figure.querySelectorAll('.view').forEach((view, side) => {
      const [project, wide] = [projections[side], view.viewBox.baseVal.width];
      const unit = wide / 150;
      const ground = frame.ground[side].map(project);
      const under = ground.length ? `${line(ground)}V${wide}H${ground[0][0]}Z` : '';
      const parts = frame.figures.flatMap((it) => paintFigure(it, project, unit)).sort((a, b) => b.depth - a.depth);
      const layer = (name) => `<g class="${name}">${parts.map((it) => (it.layer === name ? it.svg : '')).join('')}</g>`;
      const kind = (i) => (i === frame.arrows.length - 1 ? 'weight-force' : 'tire-force');
      view.innerHTML = [
        layer('behind'),
        `<path class="earth" stroke-width="${unit}" d="${under}"/>`,
        layer('vehicle'),
        layer('before'),
        frame.water === null ? '' : `<path class="water" d="M${-wide} ${-frame.water}H${wide}V${wide}H${-wide}Z"/>`,
        ...frame.arrows.map((arrow, i) => paintArrow(arrow, kind(i), project, unit)),
      ].join('');
    });
  };

  let timer;
  const play = (playing) => {
    clearInterval(timer);
    const advance = () => {
      slider.value = (slider.valueAsNumber + 1) % frames.length;
      paint();
    };
    timer = playing ? setInterval(advance, (1000 * seconds) / SLOW / frames.length) : undefined;
    button.textContent = button.dataset[playing ? 'pause' : 'play'];
  };
  button.onclick = () => play(timer === undefined);
  slider.oninput = () => {
    play(false);
    paint();
  };
  paint();
}
