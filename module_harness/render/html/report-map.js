/**
 * # Module: render.html.report-map
 *
 * Draws the report's treemap, where a reader sees which modules cannot be trusted.
 *
 * ## Spec
 * - `createMap(handlers)` is the treemap of one folder. A tile has the colour and the sign of its group's state.
 *
 * ## Agentic Contracts
 * - The map of `createMap` is one tab stop, and keeps the focus when it is drawn again.
 *
 * ## Evals
 * - map_shows_size_and_state: seven modules → tiles that do not overlap, with areas as their lines, and signs
 *   (test: tests/render/html/test_page.py::test_map_shows_size_and_state)
 */

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LETTER_WIDTH = 6;

function describe(group) {
  let size = `${counted(group.modules.length, "module")}, ${group.harnessed} with a harness`;
  if (group.modules.length === 1) size = counted(group.modules[0].lines, "line");
  if (group.isRun) size = `among them ${size}`;
  return [group.path || "./", size, stateWords(group.counts), counted(group.findingCount, "finding")].join(" · ");
}

/** The name, or the name without its ending, or on a tile that is wide enough the start of it. */
function labelFor(name, { width, height }) {
  if (height < 34) return "";
  for (const text of [name, name.replace(/\.\w+$/, "")]) {
    if (text.length * LETTER_WIDTH + 12 < width) return text;
  }
  return width > 46 ? name : "";
}

function fillTile(button, { group, name, box }) {
  button.className = `tile is-${group.state}`;
  const label = labelFor(name, box);
  if (label) button.append(element("span", "", label));
  else if (box.width > 20 && box.height > 100) button.append(element("span", "upright", name));
  const { sign } = data.looks[group.state];
  const count = group.counts[group.state];
  const words = [sign];
  if (count && box.width > 46) words.push(count);
  // A strip has room for its name only on the same line.
  if (!label && box.width > 120) words.push(name);
  if (sign) button.append(element("b", "", words.join(" ")));
  if (group.findingCount && box.width > 26) button.classList.add("flagged");
}

function tileButton(tile) {
  const { box } = tile;
  const button = element("button", "heading");
  if (tile.isHeading) button.append(element("span", "", tile.name));
  else fillTile(button, tile);
  const left = Math.round(box.x);
  const top = Math.round(box.y);
  const width = Math.round(box.x + box.width) - left;
  const height = Math.round(box.y + box.height) - top;
  button.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  button.tabIndex = -1;
  button.ariaLabel = describe(tile.group);
  return button;
}

/** The tile that lies nearest in a direction; one that is straight ahead wins over one that is aside. */
function neighbour(tiles, from, [dx, dy]) {
  let nearest;
  let least = Infinity;
  for (const tile of tiles) {
    const to = tile.box;
    const across = Math.max(to.x - from.x - from.width, from.x - to.x - to.width);
    const down = Math.max(to.y - from.y - from.height, from.y - to.y - to.height);
    const ahead = dx ? across : down;
    const aside = dx ? down : across;
    const isThatWay = ahead > -0.01 && (to.x - from.x) * dx + (to.y - from.y) * dy > 0;
    const distance = aside < -1 ? ahead : ahead + aside + 1000;
    if (isThatWay && distance < least) {
      nearest = tile;
      least = distance;
    }
  }
  return nearest;
}

function createMap({ onModule, onFolder, onUp }) {
  const map = byId("map");
  const readout = byId("readout");
  const hint = readout.textContent;
  const tiles = new Map();
  let folder;
  let chosen;
  let drawnWidth;

  function draw() {
    const focusedPath = tiles.get(document.activeElement)?.group.path;
    drawnWidth = map.clientWidth;
    tiles.clear();
    if (!drawnWidth) return;
    const box = { x: 0, y: 0, width: drawnWidth, height: map.clientHeight };
    for (const tile of tilesOf(folder, modulesIn(folder), box)) {
      tile.button = tileButton(tile);
      tiles.set(tile.button, tile);
    }
    map.replaceChildren(...tiles.keys());
    map.firstChild.tabIndex = 0;
    mark();
    if (focusedPath === undefined) return;
    const same = [...tiles.values()].find((tile) => tile.group.path === focusedPath);
    (same?.button ?? map.firstChild).focus();
  }

  function mark() {
    for (const [button, { group }] of tiles) button.classList.toggle("chosen", group.path === chosen?.file);
  }

  function explain({ target }) {
    readout.textContent = tiles.has(target) ? target.ariaLabel : hint;
  }

  map.addEventListener("click", ({ target }) => {
    const group = tiles.get(target)?.group;
    if (!group) return;
    if (group.modules.length > 1 && group.path !== folder) onFolder(group.path);
    // Small neighbours that share a tile have no folder of their own: the worst stands for them.
    else onModule(group.modules.toSorted((a, b) => gravityOf(b) - gravityOf(a))[0]);
  });
  map.addEventListener("keydown", (event) => {
    if (event.key === "Escape") onUp();
    if (!(event.key in DIRECTIONS)) return;
    event.preventDefault();
    neighbour(tiles.values(), tiles.get(event.target).box, DIRECTIONS[event.key])?.button.focus();
  });
  map.addEventListener("focusin", (event) => {
    map.querySelector("[tabindex='0']").tabIndex = -1;
    event.target.tabIndex = 0;
    explain(event);
  });
  map.addEventListener("mouseover", explain);
  map.addEventListener("mouseleave", explain);
  new ResizeObserver(() => {
    if (map.clientWidth !== drawnWidth) draw();
  }).observe(map);

  return {
    show(wantedFolder, module) {
      chosen = module;
      if (wantedFolder === folder) return mark();
      folder = wantedFolder;
      draw();
    },
  };
}
