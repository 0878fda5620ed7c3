/**
 * # Module: render.html.report-data
 *
 * Holds the report's data, and what its other scripts share.
 *
 * ## Spec
 * - `stateOf(module)` is the worst state among a module's entries and symbols. With none it is `unreviewed` for a
 *   harness, and otherwise `bare`.
 * - `groupOf(path, modules)` adds modules up for one tile. A tile that is `confirmed` or `inferred` at worst is
 *   `bare` if most of them are.
 *
 * ## Agentic Contracts
 * - `element(tag, className, ...children)` adds a string as text, never as markup.
 *
 * ## Evals
 * - page_values_stay_text: markup in a block or a file name → shown as text
 *   (test: tests/render/html/test_page.py::test_page_values_stay_text)
 */

const data = JSON.parse(document.getElementById("data").textContent);
const modulesByFile = new Map(data.modules.map((module) => [module.file, module]));
const byId = (id) => document.getElementById(id);

/** Children may be nested lists. One that is `false` or absent is left out. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) made.append(child);
  }
  return made;
}

const numbers = new Intl.NumberFormat("en");
const counted = (number, noun) => `${numbers.format(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Only none is 0%, and only all is 100%. */
function percent(ratio) {
  if (ratio === 0 || ratio === 1) return `${ratio * 100}%`;
  return `${Math.min(Math.max(Math.round(ratio * 100), 1), 99)}%`;
}

function worstOf(counts, hasHarness) {
  const worst = data.states.find((state) => counts[state]);
  return worst ?? (hasHarness ? "unreviewed" : "bare");
}

const stateOf = (module) => worstOf(module.counts, module.has_harness);
const gravityOf = (module) => -data.states.indexOf(stateOf(module));

function stateWords(counts) {
  const present = data.states.filter((state) => counts[state]);
  return present.map((state) => `${counts[state]} ${state}`).join(", ") || "no entries";
}

function signOf(state) {
  const sign = element("i", `sign is-${state}`, data.looks[state].sign);
  sign.ariaHidden = "true";
  return sign;
}

function groupOf(path, modules) {
  const group = { path, modules, lines: 0, findingCount: 0, harnessed: 0, counts: {} };
  let bare = 0;
  for (const module of modules) {
    group.lines += Math.max(module.lines, 1);
    group.findingCount += module.findings.length;
    if (module.has_harness) group.harnessed++;
    if (stateOf(module) === "bare") bare++;
    for (const [state, count] of Object.entries(module.counts)) group.counts[state] = (group.counts[state] ?? 0) + count;
  }
  group.state = worstOf(group.counts, group.harnessed > 0);
  // One true harness among many modules with none must not paint their folder as sound.
  const isSound = group.state === "confirmed" || group.state === "inferred";
  if (isSound && bare > modules.length / 2) group.state = "bare";
  return group;
}

const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** The longest folder, with its closing slash, that holds all of the modules. They are sorted by path. */
function commonFolder(modules) {
  const first = modules[0].file;
  const last = modules.at(-1).file;
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return folderOf(first.slice(0, length));
}

/** What lies directly in a folder, largest first. A `path` that ends with a slash is a folder's. */
function childrenOf(folder, modules) {
  const byName = Map.groupBy(modules, (module) => module.file.slice(folder.length).split("/")[0]);
  const children = [];
  for (const held of byName.values()) {
    children.push(groupOf(held.length > 1 ? commonFolder(held) : held[0].file, held));
  }
  return children.sort((a, b) => b.lines - a.lines);
}

const modulesIn = (folder) => data.modules.filter((module) => module.file.startsWith(folder));
const outcomeOf = (module, sheetEval) => data.outcomes[module.file]?.[sheetEval.line];

function pathParts(file) {
  const folder = folderOf(file);
  return [element("span", "folder", element("bdi", "", folder)), element("span", "", file.slice(folder.length))];
}
