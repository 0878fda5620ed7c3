/**
 * # Module: render.html.report-layout
 *
 * Divides the area of the report's map among folders and modules.
 *
 * ## Spec
 * - `tilesOf(folder, modules, within)` yields tiles with areas by their lines. A folder that is large enough gets a
 *   heading and tiles of its own. A sliver that has claims is given more room.
 *
 * ## Agentic Contracts
 * - `tilesOf` gathers what is too small to see into shared tiles, so their number is bounded by the area.
 *
 * ## Evals
 * - ten_thousand_modules_draw_few_rows: 10,000 modules → fewer than 4,000 tiles
 *   (test: tests/render/html/test_page.py::test_ten_thousand_modules_draw_few_rows)
 */

const HEADING_HEIGHT = 20;
const SMALLEST_FOLDER = { width: 72, height: 56 };
// Enough for the sign of a state.
const SMALLEST_SIDE = 18;

const linesOf = (groups) => groups.reduce((sum, group) => sum + group.lines, 0);

/** A row grows for as long as that brings its worst tile nearer to a square. */
function nextRow(groups, start, side, scale) {
  const row = [];
  let area = 0;
  let largest = 0;
  let smallest = Infinity;
  let worst = Infinity;
  for (let index = start; index < groups.length; index++) {
    const added = groups[index].lines * scale;
    area += added;
    largest = Math.max(largest, added);
    smallest = Math.min(smallest, added);
    const square = (area / side) ** 2;
    const ratio = Math.max(largest / square, square / smallest);
    if (ratio > worst) break;
    worst = ratio;
    row.push(groups[index]);
  }
  return row;
}

function* squarify(groups, within) {
  const scale = (within.width * within.height) / linesOf(groups);
  const free = { ...within };
  let start = 0;
  while (start < groups.length) {
    const side = Math.min(free.width, free.height);
    const row = nextRow(groups, start, side, scale);
    const depth = (linesOf(row) * scale) / side;
    const isColumn = free.width >= free.height;
    let along = 0;
    for (const group of row) {
      const length = (group.lines * scale) / depth;
      if (isColumn) yield [group, { x: free.x, y: free.y + along, width: depth, height: length }];
      else yield [group, { x: free.x + along, y: free.y, width: length, height: depth }];
      along += length;
    }
    if (isColumn) {
      free.x += depth;
      free.width -= depth;
    } else {
      free.y += depth;
      free.height -= depth;
    }
    start += row.length;
  }
}

/** Beside one large folder, a short page with a suspect entry would be a sliver. */
function withRoomForClaims(children, box) {
  const leastLines = ((1.2 * SMALLEST_SIDE) / Math.max(box.width, box.height)) * linesOf(children);
  const small = children.filter((child) => child.state !== "bare" && child.lines < leastLines);
  for (const child of small) child.lines = Math.max(child.lines, leastLines / small.length);
  return children.sort((a, b) => b.lines - a.lines);
}

/** Gathers neighbours that are too small to see into tiles that are not. */
function visibleChildren(folder, modules, box) {
  const children = withRoomForClaims(childrenOf(folder, modules), box);
  const leastLines = (SMALLEST_SIDE ** 2 * linesOf(children)) / (box.width * box.height);
  const runs = [];
  let lines = Infinity;
  for (const child of children) {
    if (lines >= leastLines) {
      runs.push([]);
      lines = 0;
    }
    runs.at(-1).push(child);
    lines += child.lines;
  }
  return runs.map((run) => {
    if (run.length === 1) return run[0];
    return { ...groupOf(folder, run.flatMap((child) => child.modules)), isRun: true };
  });
}

function* tilesOf(folder, modules, within) {
  for (const [group, box] of squarify(visibleChildren(folder, modules, within), within)) {
    const name = group.path.slice(folder.length);
    if (name.endsWith("/") && box.width > SMALLEST_FOLDER.width && box.height > SMALLEST_FOLDER.height) {
      const inner = { x: box.x + 2, y: box.y + HEADING_HEIGHT, width: box.width - 4, height: box.height - HEADING_HEIGHT - 2 };
      yield { group, name, box: { ...box, height: HEADING_HEIGHT }, isHeading: true };
      yield* tilesOf(group.path, group.modules, inner);
    } else {
      yield { group, name, box };
    }
  }
}
