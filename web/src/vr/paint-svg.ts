// The SVG part of painting the page: shapes and text in plain colors.

/** `pen` takes the page's pixels. */
export function paintShapes(pen: CanvasRenderingContext2D, parent: SVGElement) {
  for (const element of parent.children) {
    const style = getComputedStyle(element);
    if (!(element instanceof SVGGraphicsElement) || element instanceof SVGDefsElement || style.display === 'none')
      continue;
    const { a, b, c, d, e, f } = element.getScreenCTM() ?? new DOMMatrix();
    const path = outline(element);
    pen.save();
    pen.globalAlpha *= Number(style.opacity);
    if (element instanceof SVGTextElement) {
      pen.transform(a, b, c, d, e, f);
      Object.assign(pen, { fillStyle: style.fill, font: `${style.fontWeight} ${style.fontSize} ${style.fontFamily}` });
      const start = element.getNumberOfChars() > 0 && element.getStartPositionOfChar(0);
      if (start) pen.fillText(element.textContent, start.x, start.y);
    } else if (!path) {
      paintShapes(pen, element);
    } else if (style.vectorEffect === 'non-scaling-stroke') {
      const placed = new Path2D();
      placed.addPath(path, { a, b, c, d, e, f });
      ink(pen, placed, style);
    } else {
      pen.transform(a, b, c, d, e, f);
      ink(pen, path, style);
    }
    pen.restore();
  }
}

function ink(pen: CanvasRenderingContext2D, path: Path2D, style: CSSStyleDeclaration) {
  const isColor = (paint: string) => !/^(none|url)/.test(paint);
  const alpha = pen.globalAlpha;
  if (isColor(style.fill)) {
    Object.assign(pen, { fillStyle: style.fill, globalAlpha: alpha * Number(style.fillOpacity) });
    pen.fill(path, style.fillRule as CanvasFillRule);
  }
  const lineWidth = Number.parseFloat(style.strokeWidth);
  if (!isColor(style.stroke) || !(lineWidth > 0)) return;
  pen.setLineDash((style.strokeDasharray.match(/[\d.]+/g) ?? []).map(Number));
  Object.assign(pen, {
    lineWidth,
    strokeStyle: style.stroke,
    lineCap: style.strokeLinecap,
    lineJoin: style.strokeLinejoin,
    globalAlpha: alpha * Number(style.strokeOpacity),
  });
  pen.stroke(path);
}

/** None for a group. */
function outline(element: SVGGraphicsElement): Path2D | undefined {
  const [x1, y1, x2, y2, d, points] = ['x1', 'y1', 'x2', 'y2', 'd', 'points'].map((it) => element.getAttribute(it));
  if (element instanceof SVGPathElement) return new Path2D(d ?? '');
  if (element instanceof SVGPolygonElement) return new Path2D(`M${points}z`);
  if (element instanceof SVGPolylineElement) return new Path2D(`M${points}`);
  if (element instanceof SVGLineElement) return new Path2D(`M${x1 ?? 0} ${y1 ?? 0}L${x2 ?? 0} ${y2 ?? 0}`);
  if (!(element instanceof SVGGeometryElement)) return;
  const { x, y, width, height } = element.getBBox();
  const path = new Path2D();
  if (element instanceof SVGRectElement) path.roundRect(x, y, width, height, element.rx.baseVal.value);
  else path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  return path;
}
