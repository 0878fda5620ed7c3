/**
 * # Module: render.html.report-table
 *
 * ## Spec
 * - `createTable(handlers)` is the table of modules: filtered, sorted and shown a page at a time.
 * - `pathParts(file)` is a path with its folder set apart.
 *
 * ## Agentic Contracts
 * - Modules that tie stay in the order of their paths, those with a harness first.
 *
 * ## Evals
 * - table_sorts_and_filters: a heading, words and a choice → those rows, in order
 *   (test: tests/render/html/test_page.py::test_table_sorts_and_filters)
 */

const PAGE = 20;
const testedCount = (module) => module.evals.filter((each) => each.test).length;

// A module with no value for the column goes last, in either direction.
const SORT_KEYS = {
  file: (module) => module.file,
  drift: (module) => module.drift,
  tested: (module) => (module.evals.length ? testedCount(module) / module.evals.length : null),
  findings: (module) => module.findings.length,
};

const SHOWN = {
  all: () => true,
  findings: (module) => module.findings.length > 0,
  harness: (module) => module.has_harness,
  bare: (module) => !module.has_harness,
  failed: (module) => module.evals.some((each) => outcomeOf(module, each)?.status === "failed"),
};

function searchText(module) {
  const names = [...module.symbols, ...module.evals].map((each) => each.name);
  return (module.searchText ??= [module.file, ...names, ...module.findings.map((each) => each.rule)].join("\n").toLowerCase());
}

function pathParts(file) {
  const start = file.lastIndexOf("/") + 1;
  return [element("span", "folder", element("bdi", "", file.slice(0, start))), element("span", "", file.slice(start))];
}

function moduleRow(module, folder) {
  const dash = () => element("span", "muted", "–");
  const name = element("button", "", element("i", driftClass(module)), pathParts(module.file.slice(folder.length)));
  name.title = module.file;
  const tested = element("span", SHOWN.failed(module) ? "bad" : "", `${testedCount(module)}/${module.evals.length}`);
  return element("tr", "",
    element("th", "", name),
    element("td", "number", module.drift === null ? dash() : percent(module.drift)),
    element("td", "number", module.evals.length ? tested : dash()),
    element("td", "number", module.findings.length || dash()));
}

function createTable({ onModule }) {
  const body = byId("modules").tBodies[0], headings = [...byId("modules").tHead.rows[0].cells];
  let folder = "", column = "findings", sign = -1, listed = [], start = 0, chosen;

  function list() {
    const words = byId("query").value.toLowerCase().split(/\s+/).filter(Boolean);
    const isWanted = (module) => SHOWN[byId("show").value](module) && words.every((word) => searchText(module).includes(word));
    listed = modulesIn(folder).filter(isWanted)
      .map((module) => ({ module, key: SORT_KEYS[column](module) }))
      .sort((a, b) => (a.key === null) - (b.key === null) || sign * ((a.key > b.key) - (a.key < b.key)) || b.module.has_harness - a.module.has_harness)
      .map(({ module }) => module);
    for (const each of headings) each.ariaSort = each.dataset.sort !== column ? null : sign > 0 ? "ascending" : "descending";
    turnTo(0);
  }

  function turnTo(index) {
    start = index - (index % PAGE);
    const page = listed.slice(start, start + PAGE);
    body.replaceChildren(...page.map((module) => moduleRow(module, folder)));
    byId("range").textContent = page.length ? `${start + 1}–${start + page.length} of ${counted(listed.length, "module")}` : "No module matches";
    byId("previous").disabled = start === 0;
    byId("next").disabled = start + PAGE >= listed.length;
    byId("previous").hidden = byId("next").hidden = listed.length <= PAGE;
    mark();
  }

  // The table is one tab stop; the arrow keys move within it.
  function mark() {
    const at = listed.slice(start, start + PAGE).indexOf(chosen);
    [...body.rows].forEach((row, index) => {
      row.ariaCurrent = index === at ? "true" : null;
      row.querySelector("button").tabIndex = index === Math.max(at, 0) ? 0 : -1;
    });
  }

  for (const heading of headings) {
    heading.addEventListener("click", () => {
      const wanted = heading.dataset.sort;
      sign = wanted === column ? -sign : wanted === "file" || wanted === "tested" ? 1 : -1;
      column = wanted;
      list();
    });
  }
  const indexOf = (target) => start + target.closest("tr").sectionRowIndex;
  body.addEventListener("click", ({ target }) => target !== body && onModule(listed[indexOf(target)], { reveal: true }));
  body.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE, End: Infinity, Home: -Infinity }[event.key];
    if (!step) return;
    event.preventDefault();
    onModule(listed[Math.min(Math.max(indexOf(event.target) + step, 0), listed.length - 1)], { reveal: false });
    body.querySelector("[tabindex='0']").focus();
  });
  for (const id of ["query", "show"]) byId(id).addEventListener(id === "query" ? "input" : "change", list);
  byId("previous").addEventListener("click", () => turnTo(start - PAGE));
  byId("next").addEventListener("click", () => turnTo(start + PAGE));

  return {
    first: () => listed[0],
    open(path) { folder = path; list(); },
    choose(module) {
      const index = listed.indexOf((chosen = module));
      if (index >= 0 && (index < start || index >= start + PAGE)) turnTo(index);
      else mark();
    },
  };
}
