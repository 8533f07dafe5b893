// Looks at the picture of a blank sheet: where its cells lie, which look the same, and the box around a tap.

/**
 * @typedef {import("./setup.js").Point} Point
 * @typedef {import("./setup.js").Box} Box
 * @typedef {(column: number, row: number) => Point} Grid From cells, with fractions, to the picture.
 */

/** Whether they go clockwise round a shape with no dent. @param {Point[]} corners */
export const makeGrid = (corners) =>
  corners.every(([x, y], index) => {
    const [next, last] = [corners[(index + 1) % 4], corners[(index + 3) % 4]];
    return (next[0] - x) * (last[1] - y) - (next[1] - y) * (last[0] - x) > 0;
  });

/**
 * In perspective, as the blank may have been photographed.
 * @param {Point[]} corners
 * @param {[number, number]} size
 * @returns {Grid}
 */
export function gridOf([[x0, y0], [x1, y1], [x2, y2], [x3, y3]], [columns, rows]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1;
  const g = (skewX * (y3 - y2) - skewY * (x3 - x2)) / area;
  const h = (skewY * (x1 - x2) - skewX * (y1 - y2)) / area;
  return (column, row) => {
    const [u, v] = [column / columns, row / rows];
    const depth = g * u + h * v + 1;
    return [
      (x0 + (x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v) / depth,
      (y0 + (y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v) / depth,
    ];
  };
}

const CELL_PX = 72;

/**
 * The grid alone, with square cells.
 * @param {ImageData} picture
 * @param {Grid} grid
 * @param {[number, number]} size
 */
export function straightened({ data, width, height }, grid, [columns, rows]) {
  const flat = new ImageData(columns * CELL_PX, rows * CELL_PX);
  for (let index = 0; index < flat.width * flat.height; index++) {
    const point = grid(((index % flat.width) + 0.5) / CELL_PX, (Math.floor(index / flat.width) + 0.5) / CELL_PX);
    const x = Math.max(0, Math.min(width - 1.01, (point[0] * width) / 100 - 0.5));
    const y = Math.max(0, Math.min(height - 1.01, (point[1] * height) / 100 - 0.5));
    const [right, down, first] = [x % 1, y % 1, 4 * (Math.floor(y) * width + Math.floor(x))];
    for (let at = first; at < first + 4; at++) {
      const upper = data[at] + right * (data[at + 4] - data[at]);
      const lower = data[at + 4 * width] + right * (data[at + 4 * width + 4] - data[at + 4 * width]);
      flat.data[4 * index + at - first] = upper + down * (lower - upper);
    }
  }
  return flat;
}

// A cell is compared in patches, without its edge, where the grid's lines are.
const [PATCH_PX, PATCHES] = [4, 14];
// By this much, corners that were set by hand put two cells out of step.
const SLACK_PX = 6;
// No patch may differ by more than the grain of a scan, and this share of the contrast within the cell.
const [GRAIN, SHARE] = [6, 0.2];
const UNEVEN = 0.12;

// A line of the grid stands out from what is beside it by more than this.
const LINE = 20;

/**
 * Whether a cell has a line on each side. Only that may tell plain rock from the paper around the mine.
 * @type {(picture: ImageData, grid: Grid, cell: {row: number, column: number}) => boolean}
 */
function isOutlined({ data, width, height }, grid, { row, column }) {
  /** @param {Point} point */
  const light = ([x, y]) => {
    const at = 4 * (Math.floor((y * height) / 100) * width + Math.floor((x * width) / 100));
    return (data[at] + data[at + 1] + data[at + 2]) / 3 || 0;
  };
  const along = [0.25, 0.35, 0.45, 0.55, 0.65, 0.75];
  const across = Array.from({ length: 25 }, (_, index) => (index - 12) / 100);
  /** @type {((on: number, off: number) => Point)[]} */
  const sides = [0, 1].flatMap((far) => [
    (on, off) => grid(column + on, row + far + off),
    (on, off) => grid(column + far + off, row + on),
  ]);
  return sides.every((side) => {
    const levels = across.map((off) => along.reduce((sum, on) => sum + light(side(on, off)), 0) / along.length);
    return Math.max(...levels) - Math.min(...levels) > LINE;
  });
}

/**
 * Gives a test of whether two cells look the same.
 * @param {ImageData} picture
 * @param {Grid} grid
 * @param {ImageData} flat From `straightened`.
 * @returns {(one: {row: number, column: number}, other: {row: number, column: number}) => boolean}
 */
export function likeness(picture, grid, flat) {
  const means = patchMeans(flat);
  const inset = (CELL_PX - PATCH_PX * PATCHES) / 2;
  const patches = Array.from({ length: PATCHES ** 2 }, (_, index) => {
    const at = 4 * PATCH_PX * (Math.floor(index / PATCHES) * flat.width + (index % PATCHES));
    return [at, at + 1, at + 2];
  }).flat();
  const shifts = Array.from({ length: 2 * SLACK_PX + 1 }, (_, index) => index - SLACK_PX);
  /** @param {{row: number, column: number}} cell */
  const start = ({ row, column }) => 4 * ((row * CELL_PX + inset) * flat.width + column * CELL_PX + inset);
  /** @param {{row: number, column: number}} cell */
  const brightness = (cell) => patches.reduce((sum, at) => sum + means[start(cell) + at], 1);
  return (one, other) => {
    if (isOutlined(picture, grid, one) !== isOutlined(picture, grid, other)) return false;
    const own = patches.map((at) => means[start(one) + at]);
    const limit = GRAIN + SHARE * (Math.max(...own) - Math.min(...own));
    // A scan may be lit unevenly.
    const light = brightness(one) / brightness(other);
    if (Math.abs(light - 1) > UNEVEN) return false;
    /** @param {number} from */
    const fits = (from) => patches.every((at, index) => Math.abs(light * means[from + at] - own[index]) <= limit);
    return shifts.some((down) => shifts.some((right) => fits(start(other) + 4 * (down * flat.width + right))));
  };
}

/** For each pixel, the mean of the patch that starts there. @param {ImageData} image */
function patchMeans({ data, width }) {
  const means = Float32Array.from(data);
  for (const step of [4, 4 * width]) {
    for (let at = 0; at < means.length - PATCH_PX * step; at++) {
      for (let next = 1; next < PATCH_PX; next++) means[at] += means[at + next * step];
      means[at] /= PATCH_PX;
    }
  }
  return means;
}

// A box's outline differs from its paper by more than this, in some colour.
const OUTLINE = 30;
// Shares of the picture's longer side: about 3 mm and 4 cm on A4.
const [SMALLEST_BOX, LARGEST_BOX] = [0.01, 0.14];

/**
 * The printed box or circle in which a point lies, or null. Only a name's is `wide`.
 * @param {ImageData} picture
 * @param {Point} point
 * @returns {Box | null}
 */
export function boxAround(picture, point, wide = false) {
  const { width, height } = picture;
  const [least, most] = [SMALLEST_BOX, LARGEST_BOX].map((share) => share * Math.max(width, height));
  const [x, y] = [(point[0] * width) / 100, (point[1] * height) / 100];
  // The tap may be on a figure that is printed in the box, so places beside it are tried too.
  const found = [0, -0.4, 0.4]
    .flatMap((down) => [0, -0.4, 0.4].map((right) => [x + right * least, y + down * least].map(Math.round)))
    .map(([left, top]) => flooded(picture, left, top, wide ? width : most, most))
    .filter((box) => box !== null)
    .filter(([left, top, across, down]) => Math.min(across, down, x - left + least, y - top + least) >= least)
    .filter(([left, top, across, down]) => x < left + across && y < top + down)
    .sort((a, b) => b[2] * b[3] - a[2] * a[3]);
  return found.length
    ? /** @type {Box} */ (found[0].map((px, side) => (100 * px) / (side % 2 ? height : width)))
    : null;
}

/**
 * Around all that joins a pixel in its colour, and half of the outline. Null if that is larger than the limits.
 * @type {(picture: ImageData, x: number, y: number, widest: number, tallest: number) => Box | null}
 */
function flooded({ data, width, height }, x, y, widest, tallest) {
  const seed = y * width + x;
  const reached = new Set([seed]);
  let [left, top, right, bottom] = [x, y, x, y];
  for (const at of reached) {
    const [column, row] = [at % width, Math.floor(at / width)];
    [left, right] = [Math.min(left, column), Math.max(right, column)];
    [top, bottom] = [Math.min(top, row), Math.max(bottom, row)];
    const isAtEdge = left < 1 || top < 1 || right > width - 2 || bottom > height - 2;
    if (isAtEdge || right - left > widest || bottom - top > tallest) return null;
    for (const next of [at - 1, at + 1, at - width, at + width]) {
      const isAlike = [0, 1, 2].every((hue) => Math.abs(data[4 * next + hue] - data[4 * seed + hue]) < OUTLINE);
      if (isAlike) reached.add(next);
    }
  }
  return [left - 1.5, top - 1.5, right - left + 4, bottom - top + 4];
}
