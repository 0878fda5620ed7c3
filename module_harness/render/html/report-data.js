/**
 * # Module: render.html.report-data
 *
 * ## Spec
 * - `data` is the survey. `modulesIn`, `childrenOf`, `commonFolder` and `groupOf` arrange its modules by folder,
 *   and `outcomeOf` finds an eval's result.
 * - `counted`, `percent`, `driftWords` and `driftClass` word and colour figures; `element` and `byId` make and find nodes.
 *
 * ## Agentic Contracts
 * - Text from the project reaches the page only as text nodes.
 *
 * ## Evals
 * - page_values_stay_text: markup in a block or a file name → shown as text
 *   (test: tests/render/html/test_page.py::test_page_values_stay_text)
 */

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

/** Children go in as text or nodes, never as markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children.flat()) if (child !== false && child != null) made.append(child);
  return made;
}

const numbers = new Intl.NumberFormat("en");
const counted = (number, noun) => `${numbers.format(number)} ${noun}${number === 1 ? "" : "s"}`;
const percent = (ratio) => `${ratio > 0 && ratio < 1 ? Math.min(Math.max(Math.round(ratio * 100), 1), 99) : ratio * 100}%`;

function driftClass({ drift, has_harness }) {
  if (drift === null) return has_harness ? "drift-unmeasured" : "drift-bare";
  return drift === 0 ? "drift-true" : drift <= 0.25 ? "drift-low" : drift <= 0.5 ? "drift-mid" : "drift-high";
}

function driftWords({ drift, has_harness }) {
  return drift !== null ? `${percent(drift)} drift` : has_harness ? "drift not measured" : "no harness";
}

/** Modules as one tile, with drift weighed by symbols as in the project's own figure. */
function groupOf(modules) {
  const group = { modules, lines: 0, findingCount: 0, harnessed: 0, drift: null };
  let symbols = 0, unmentioned = 0;
  for (const module of modules) {
    group.lines += Math.max(module.lines, 1);
    group.findingCount += module.findings.length;
    group.harnessed += module.has_harness;
    if (module.drift === null) continue;
    symbols += module.symbols.filter((each) => !each.excused).length;
    unmentioned += module.symbols.filter((each) => !each.excused && !each.mentioned).length;
    group.drift = unmentioned / (symbols || 1);
  }
  return { ...group, has_harness: group.harnessed > 0 };
}

/** The longest folder, with its closing slash, that holds all of the modules. They are sorted by path. */
function commonFolder(modules) {
  const first = modules[0].file, last = modules.at(-1).file;
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return first.slice(0, first.slice(0, length).lastIndexOf("/") + 1);
}

/** What lies directly in a folder, largest first. A `path` that ends with a slash is a folder's. */
function childrenOf(folder, modules) {
  const nameOf = ({ file }) => file.slice(0, file.indexOf("/", folder.length) + 1 || undefined);
  return [...Map.groupBy(modules, nameOf).values()]
    .map((held) => ({ ...groupOf(held), path: held.length > 1 ? commonFolder(held) : held[0].file }))
    .sort((a, b) => b.lines - a.lines);
}

const modulesIn = (folder) => data.modules.filter((module) => module.file.startsWith(folder));
const outcomeOf = (module, wanted) => data.outcomes[module.file]?.[wanted.line];
