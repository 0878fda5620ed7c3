/**
 * # Module: render.html.report-map
 *
 * ## Spec
 * - `createMap(handlers)` is the treemap, which opens a folder and marks the chosen module.
 *
 * ## Agentic Contracts
 * - It draws only what is large enough to see, so its cost is bounded by its area.
 * - It is one tab stop, and keeps the focus when it is drawn again.
 *
 * ## Evals
 * - map_shows_size_and_drift: seven modules → tiles that do not overlap, with areas as their lines
 *   (test: tests/render/html/test_page.py::test_map_shows_size_and_drift)
 */

const HEADING = 20, SMALLEST_FOLDER = { width: 72, height: 56 }, SMALLEST_AREA = 144;

/** Squarified layout: each row grows for as long as that brings its worst tile nearer to a square. */
function* squarify(items, { x, y, width, height }) {
  const scale = (width * height) / items.reduce((sum, item) => sum + item.lines, 0);
  for (let start = 0, end; start < items.length; start = end) {
    const side = Math.min(width, height);
    let area = 0, largest = 0, smallest = Infinity, worst = Infinity;
    for (end = start; end < items.length; end++) {
      const added = items[end].lines * scale, square = ((area + added) / side) ** 2;
      [largest, smallest] = [Math.max(largest, added), Math.min(smallest, added)];
      const ratio = Math.max(largest / square, square / smallest);
      if (ratio > worst) break;
      [area, worst] = [area + added, ratio];
    }
    const depth = area / side, isColumn = width >= height;
    let along = 0;
    for (const item of items.slice(start, end)) {
      const length = (item.lines * scale) / depth;
      yield [item, isColumn ? { x, y: y + along, width: depth, height: length } : { x: x + along, y, width: length, height: depth }];
      along += length;
    }
    if (isColumn) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
}

/** Gathers neighbours that are too small to see into tiles that are not. */
function visibleChildren(folder, modules, box) {
  const children = childrenOf(folder, modules);
  const least = (SMALLEST_AREA * children.reduce((sum, child) => sum + child.lines, 0)) / (box.width * box.height);
  const shown = [];
  let run = [], lines = 0;
  for (const child of children) {
    run.push(child);
    lines += child.lines;
    if (lines < least && child !== children.at(-1)) continue;
    shown.push(run.length > 1 ? { ...groupOf(run.flatMap((each) => each.modules)), path: folder, isRun: true } : child);
    [run, lines] = [[], 0];
  }
  return shown;
}

function* tilesOf(folder, modules, within) {
  for (const [item, box] of squarify(visibleChildren(folder, modules, within), within)) {
    const name = item.path.slice(folder.length);
    if (name.endsWith("/") && box.width > SMALLEST_FOLDER.width && box.height > SMALLEST_FOLDER.height) {
      const inner = { x: box.x + 2, y: box.y + HEADING, width: box.width - 4, height: box.height - HEADING - 2 };
      yield { item, name, box: { ...box, height: HEADING }, isHeading: true };
      yield* tilesOf(item.path, item.modules, inner);
    } else {
      yield { item, name, box };
    }
  }
}

function describe(item) {
  const isOne = item.modules.length === 1;
  const size = isOne ? counted(item.modules[0].lines, "line") : `${counted(item.modules.length, "module")}, ${item.harnessed} with a harness`;
  return `${item.path || "./"} · ${item.isRun ? "among them " : ""}${size} · ${driftWords(item)} · ${counted(item.findingCount, "finding")}`;
}

/** The name, or the name without its ending, or on a tile that is wide enough the start of it. */
function labelFor(name, { width, height }) {
  const fitting = [name, name.replace(/\.\w+$/, "")].find((text) => text.length * 6 + 12 < width);
  return height < 26 ? "" : (fitting ?? (width > 46 ? name : ""));
}

function tileButton({ item, name, box, isHeading }) {
  const label = isHeading ? name : labelFor(name, box);
  // One true harness among many modules with none must not paint their folder as sound.
  const isBare = !item.drift && item.harnessed < item.modules.length / 2;
  const button = element("button", isHeading ? "heading" : `tile ${isBare ? "drift-bare" : driftClass(item)}`);
  if (label) button.append(element("span", "", label));
  if (!isHeading && label && box.height > 44 && item.drift) button.append(element("small", "", percent(item.drift)));
  if (!isHeading && item.findingCount && Math.min(box.width, box.height) > 14) button.classList.add("flagged");
  const [left, top] = [Math.round(box.x), Math.round(box.y)];
  const [width, height] = [Math.round(box.x + box.width) - left, Math.round(box.y + box.height) - top];
  button.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  button.tabIndex = -1;
  button.ariaLabel = describe(item);
  return button;
}

/** The tile that lies nearest in a direction; one that is straight ahead wins over one that is aside. */
function neighbour(tiles, { box: from }, [dx, dy]) {
  const gap = (a, b, start, size) => Math.max(b[start] - a[start] - a[size], a[start] - b[start] - b[size]);
  let best, least = Infinity;
  for (const tile of tiles) {
    const [across, down] = [gap(from, tile.box, "x", "width"), gap(from, tile.box, "y", "height")];
    const [ahead, aside] = dx ? [across, down] : [down, across];
    const isThatWay = ahead > -0.01 && (tile.box.x - from.x) * dx + (tile.box.y - from.y) * dy > 0;
    const distance = ahead + (aside < -1 ? 0 : 1000 + aside);
    if (isThatWay && distance < least) [best, least] = [tile, distance];
  }
  return best;
}

function createMap({ onModule, onFolder, onUp }) {
  const map = byId("map"), readout = byId("readout"), hint = readout.textContent;
  const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  let tiles = new Map(), folder = "", chosen, drawnWidth;

  function draw() {
    const focused = tiles.get(document.activeElement)?.item.path;
    const box = { x: 0, y: 0, width: (drawnWidth = map.clientWidth), height: map.clientHeight };
    tiles = new Map(box.width ? [...tilesOf(folder, modulesIn(folder), box)].map((tile) => [(tile.button = tileButton(tile)), tile]) : []);
    map.replaceChildren(...tiles.keys());
    mark();
    if (map.firstChild) map.firstChild.tabIndex = 0;
    if (focused !== undefined) ([...tiles.values()].find(({ item }) => item.path === focused)?.button ?? map.firstChild).focus();
  }

  function mark() {
    for (const [button, { item }] of tiles) button.classList.toggle("chosen", item.path === chosen?.file);
  }

  function explain({ target }) {
    readout.textContent = tiles.has(target) ? target.ariaLabel : hint;
  }

  map.addEventListener("click", ({ target }) => {
    const item = tiles.get(target)?.item;
    if (item?.modules.length > 1 && item.path !== folder) onFolder(item.path);
    // Small neighbours that share a tile have no folder of their own: the one with most findings stands for them.
    else if (item) onModule(item.modules.reduce((a, b) => (b.findings.length > a.findings.length ? b : a)));
  });
  map.addEventListener("keydown", (event) => {
    if (event.key === "Escape") onUp();
    if (!(event.key in directions)) return;
    event.preventDefault();
    neighbour(tiles.values(), tiles.get(event.target), directions[event.key])?.button.focus();
  });
  map.addEventListener("focusin", (event) => {
    map.querySelector("[tabindex='0']").tabIndex = -1;
    event.target.tabIndex = 0;
    explain(event);
  });
  for (const name of ["mouseover", "mouseleave"]) map.addEventListener(name, explain);
  new ResizeObserver(() => map.clientWidth !== drawnWidth && draw()).observe(map);

  return {
    open(path) { folder = path; draw(); },
    choose(module) { chosen = module; mark(); },
  };
}
