// Changes to a sketch, which is a layout's text cut around the rows of its mine. What is not painted stays as typed.

export const DEALT = "??";
export const OUTSIDE = "--";
// What a layout does not give is scaled to its cells and its boulders, so these strokes must write it out.
const RESHAPING = [OUTSIDE, "##"];

export const textOf = ({ before, rows, after }) =>
  before + rows.map((row) => row.lead + row.typed + row.tail).join("") + after;
export const widthOf = (sketch) => Math.max(...sketch.rows.map((row) => row.cells.length));
export const columnName = (column) => String.fromCharCode(65 + column);
export const cellName = (row, column) => `${columnName(column)}${row + 1}`;

const cellOf = (sign) => ({ sign, typed: sign });
const withCells = (row, cells) => ({ ...row, cells, typed: cells.map((cell) => cell.typed).join(" ") });
const padded = (cells, width, sign) => Array.from({ length: width }, (_, column) => cells[column] ?? cellOf(sign));

/** The same sketch, if the cell has that sign already. */
export function painted(sketch, row, column, sign) {
  const old = sketch.rows[row];
  if (old.cells[column]?.sign === sign) return sketch;
  const cells = padded(old.cells, Math.max(old.cells.length, column + 1), OUTSIDE);
  cells[column] = cellOf(sign);
  const reshapes = RESHAPING.includes(sign) || RESHAPING.includes(old.cells[column]?.sign);
  const rows = sketch.rows.map((other) => (other === old ? withCells(old, cells) : other));
  return { ...sketch, ...(reshapes && sketch.settled), rows };
}

/** At the right and the bottom, so that every cell keeps its name, which other keys may use. */
export function resized(sketch, width, height) {
  const rows = Array.from({ length: height }, (_, index) => {
    const row = sketch.rows[index] ?? { lead: sketch.new_lead, tail: "", comments: "", cells: [] };
    return row.cells.length === width ? row : withCells(row, padded(row.cells, width, DEALT));
  });
  const comments = sketch.rows.slice(height).map((row) => row.comments);
  const commented = (part) => part && { ...part, after: comments.join("") + part.after };
  return { ...commented(sketch), rows, settled: commented(sketch.settled) };
}
