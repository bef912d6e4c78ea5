"use strict";

/** @typedef {[number, number]} Point */
/**
 * @typedef {object} Plan An unrotated footprint.
 * @property {string} label
 * @property {boolean} is_hex
 * @property {[string, number[]][]} layers
 * @property {[string, number[]][]} named
 * @property {[Point, Point][]} doors
 * @property {[string, [number, number, number][]][]} supply
 */
/** @typedef { {steps: number, isometric: boolean} } View */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const POTENTIAL_BIT = 0x100;
const TUNNEL_BIT = 0x8000;

/** @type {(degrees: number, radius: number) => Point} */
const polar = (degrees, radius) => [
  radius * Math.cos((degrees * Math.PI) / 180),
  radius * Math.sin((degrees * Math.PI) / 180),
];

/** @type {(sides: number, radius: number, start: number) => Point[]} */
const polygon = (sides, radius, start) =>
  Array.from({ length: sides }, (_, corner) => polar(start + (360 * corner) / sides, radius));

/** @type {(flat: number[]) => Point[]} */
const pairs = (flat) => Array.from({ length: flat.length / 2 }, (_, at) => [flat[2 * at], flat[2 * at + 1]]);

/**
 * The cells of the block around some squares.
 * @param {Point[]} cells
 * @returns {Point[]}
 */
function blockAround(cells) {
  const [[left, right], [top, bottom]] = extents(cells);
  const width = right - left + 1;
  return Array.from({ length: width * (bottom - top + 1) }, (_, at) => [left + (at % width), top + Math.floor(at / width)]);
}

/** @type {(points: Point[]) => Point[]} */
const extents = (points) =>
  [0, 1].map((axis) =>
    points.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [0, 0]),
  );

/**
 * Draws a footprint. The whole picture turns about the anchor, just as the baked rotations do.
 * @param {Plan} plan
 * @param {Point | null} factoryExit
 * @param {View} view
 * @returns {SVGElement}
 */
function drawPlan(plan, factoryExit, view) {
  const degrees = (view.steps * (plan.is_hex ? 60 : 90)) % 360;
  const matrix = new DOMMatrix();
  if (view.isometric) {
    matrix.scaleSelf(1, 0.55).rotateSelf(plan.is_hex ? 0 : 45);
  }
  matrix.rotateSelf(degrees);
  const svg = document.createElementNS(SVG_NAMESPACE, "svg");
  const group = svg.appendChild(document.createElementNS(SVG_NAMESPACE, "g"));
  group.setAttribute("transform", matrix.toString());

  /** @type {Point[]} */
  const centres = [];
  /** @type {(offset: Point) => Point} */
  const onPage = ([a, b]) => (plan.is_hex ? [a + b / 2, (b * Math.sqrt(3)) / 2] : [a, b]);
  /** @type {(name: string, cells: Point[], outline: Point[]) => void} */
  const stamp = (name, cells, outline) => {
    const shapes = cells.map(onPage).map(([x, y]) => {
      centres.push([matrix.a * x + matrix.c * y, matrix.b * x + matrix.d * y]);
      return `M${outline.map(([dx, dy]) => `${(x + dx).toFixed(2)} ${(y + dy).toFixed(2)}`).join("L")}Z`;
    });
    if (shapes.length > 0) {
      const path = group.appendChild(document.createElementNS(SVG_NAMESPACE, "path"));
      path.setAttribute("class", name);
      path.setAttribute("d", shapes.join(""));
    }
  };

  const tile = plan.is_hex ? polygon(6, 1 / Math.sqrt(3), 30) : polygon(4, Math.SQRT1_2, 45);
  if (!plan.is_hex) {
    stamp("ground", blockAround(plan.layers.flatMap(([, flat]) => pairs(flat))), tile);
  }
  for (const [name, flat] of plan.layers) {
    if (name !== "exit") {
      stamp(name, pairs(flat), tile);
    } else if (plan.doors.length === 0) {
      stamp(name, pairs(flat), polygon(12, 0.17, 0));
    }
  }
  plan.named.forEach(([, flat]) => stamp("named", pairs(flat), tile));
  for (const [doorstep, entrance] of plan.doors) {
    const [dx, dy] = onPage(entrance);
    stamp("door", [doorstep], polygon(3, 0.4, (Math.atan2(dy, dx) * 180) / Math.PI));
  }
  if (factoryExit && !plan.doors.some(([doorstep]) => `${doorstep}` === `${factoryExit}`)) {
    stamp("door", [factoryExit], polygon(4, 0.42, 0));
  }
  for (const [name, words] of plan.supply) {
    const resource = ["electricity", "water"].includes(name) ? name : "network";
    /** @type {(bit: number) => Point[]} */
    const having = (bit) => words.filter(([, , word]) => word & bit).map(([q, r]) => [q, r]);
    const [from, to] = resource === "water" ? [0.36, 0.72] : [0.42, 0.54];
    for (let edge = 0; edge < 6; edge++) {
      stamp(resource, having(POTENTIAL_BIT << edge), [polar(60 * edge, from), polar(60 * edge, to)]);
    }
    stamp(resource, having(TUNNEL_BIT), polygon(12, resource === "water" ? 0.12 : 0.22, 0));
  }
  stamp("anchor", [[0, 0]], polygon(12, 0.14, 0));

  // Small shapes keep one scale, so that sizes can be compared from card to card.
  const [[left, right], [top, bottom]] = extents(centres);
  const [width, height] = [Math.max(right - left + 2, 8), Math.max(bottom - top + 1.6, 5)];
  svg.setAttribute("viewBox", [(left + right - width) / 2, (top + bottom - height) / 2, width, height].join(" "));
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `Footprint: ${plan.label}, turned ${degrees} degrees`);
  return svg;
}
