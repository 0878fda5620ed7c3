/**
 * # Module: render.html.report-table
 *
 * Lists the report's modules, so that a reader can find one or work through the worst.
 *
 * ## Spec
 * - `modulesFor(view)` are the modules of a view's folder that pass its filter, in its order.
 * - `createTable(handlers)` shows such a list twenty rows at a time, starting with the page of the chosen module.
 *
 * ## Agentic Contracts
 * - `modulesFor` puts a module that has no value for the column last, in either direction. Of modules that tie, the one
 *   with more findings comes first.
 *
 * ## Evals
 * - table_sorts_and_filters: a heading, words and a choice → those rows, in order
 *   (test: tests/render/html/test_page.py::test_table_sorts_and_filters)
 */

const PAGE_SIZE = 20;
const ROW_STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_SIZE, PageUp: -PAGE_SIZE, End: Infinity, Home: -Infinity };

const testedCount = (module) => module.evals.filter((sheetEval) => sheetEval.test).length;

const SORT_KEYS = {
  file: (module) => module.file,
  state: gravityOf,
  drift: (module) => module.drift,
  tested: (module) => (module.evals.length ? testedCount(module) / module.evals.length : null),
  findings: (module) => module.findings.length,
};

function isShown(module, show) {
  if (show === "all") return true;
  if (show === "findings") return module.findings.length > 0;
  if (show === "harness") return module.has_harness;
  if (show === "bare") return stateOf(module) === "bare";
  // A failed eval may also be suspect, and is then counted as that.
  if (show === "failed") return module.evals.some((sheetEval) => outcomeOf(module, sheetEval)?.status === "failed");
  return module.counts[show] > 0;
}

function searchText(module) {
  if (module.searchText === undefined) {
    const names = [...module.symbols, ...module.evals].map((named) => named.name);
    const rules = module.findings.map((finding) => finding.rule);
    module.searchText = [module.file, ...names, ...rules].join("\n").toLowerCase();
  }
  return module.searchText;
}

function compareRows(a, b, order) {
  if (a.key === b.key) return b.module.findings.length - a.module.findings.length;
  if (a.key === null) return 1;
  if (b.key === null) return -1;
  const ascending = a.key < b.key ? -1 : 1;
  return order === "ascending" ? ascending : -ascending;
}

function modulesFor(view) {
  const words = view.query.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = [];
  for (const module of modulesIn(view.folder)) {
    if (isShown(module, view.show) && words.every((word) => searchText(module).includes(word))) {
      rows.push({ module, key: SORT_KEYS[view.sort](module) });
    }
  }
  rows.sort((a, b) => compareRows(a, b, view.order));
  return rows.map((row) => row.module);
}

function moduleRow(module, folder) {
  const dash = () => element("span", "muted", "–");
  const state = stateOf(module);
  const name = element("button", "", signOf(state), pathParts(module.file.slice(folder.length)));
  name.title = module.file;
  return element("tr", "",
    element("th", "", name),
    element("td", state === "bare" ? "muted" : "", data.looks[state].title),
    element("td", "number", module.drift === null ? dash() : percent(module.drift)),
    element("td", "number", module.evals.length ? `${testedCount(module)}/${module.evals.length}` : dash()),
    element("td", "number", module.findings.length || dash()));
}

function createTable({ onModule, onStep, onSort }) {
  const body = byId("modules").tBodies[0];
  const headings = byId("modules").tHead.rows[0].cells;
  let folder = "";
  let listed = [];
  let start = 0;
  let chosen;

  function turnTo(index) {
    const hadFocus = body.contains(document.activeElement);
    start = index - (index % PAGE_SIZE);
    const page = listed.slice(start, start + PAGE_SIZE);
    body.replaceChildren(...page.map((module) => moduleRow(module, folder)));
    const range = `${start + 1}–${start + page.length} of ${counted(listed.length, "module")}`;
    byId("range").textContent = page.length ? range : "No module matches";
    byId("previous").disabled = start === 0;
    byId("next").disabled = start + PAGE_SIZE >= listed.length;
    for (const id of ["previous", "next"]) byId(id).hidden = listed.length <= PAGE_SIZE;
    mark(page.indexOf(chosen));
    if (hadFocus) body.querySelector("[tabindex='0']")?.focus({ preventScroll: true });
  }

  // The table is one tab stop; the arrow keys move within it.
  function mark(chosenIndex) {
    for (const row of body.rows) {
      row.ariaCurrent = row.sectionRowIndex === chosenIndex ? "true" : null;
      row.querySelector("button").tabIndex = row.sectionRowIndex === Math.max(chosenIndex, 0) ? 0 : -1;
    }
  }

  const indexOf = (target) => start + target.closest("tr").sectionRowIndex;
  for (const heading of headings) heading.addEventListener("click", () => onSort(heading.dataset.sort));
  body.addEventListener("click", ({ target }) => {
    if (target !== body) onModule(listed[indexOf(target)]);
  });
  body.addEventListener("keydown", (event) => {
    if (!(event.key in ROW_STEPS)) return;
    event.preventDefault();
    const wanted = indexOf(event.target) + ROW_STEPS[event.key];
    onStep(listed[Math.min(Math.max(wanted, 0), listed.length - 1)]);
    document.activeElement.scrollIntoView({ block: "nearest" });
  });
  byId("previous").addEventListener("click", () => turnTo(start - PAGE_SIZE));
  byId("next").addEventListener("click", () => turnTo(start + PAGE_SIZE));

  return {
    show(view, modules, module) {
      folder = view.folder;
      listed = modules;
      chosen = module;
      for (const heading of headings) heading.ariaSort = heading.dataset.sort === view.sort ? view.order : null;
      turnTo(Math.max(listed.indexOf(chosen), 0));
    },
  };
}
