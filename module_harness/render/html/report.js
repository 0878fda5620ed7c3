/**
 * # Module: render.html.report
 *
 * Keeps the report's map, table, sheet and address in step.
 *
 * ## Spec
 * - `start()` draws the view that the address names, and scrolls to a linked one. Each choice is then a step of the
 *   browser's history; a run of typing or of arrow keys is one step.
 *
 * ## Agentic Contracts
 * - After `start`, the sheet shows the first listed module whenever the chosen one is hidden. A module that is not in
 *   the report gets a warning, and no other stands in for it.
 *
 * ## Evals
 * - link_shows_its_module: a link to a module, and to none → that module on screen, and a warning
 *   (test: tests/render/html/test_navigation.py::test_link_shows_its_module)
 * - sheet_follows_the_filter: the chosen module filtered out → the first one that is left
 *   (test: tests/render/html/test_navigation.py::test_sheet_follows_the_filter)
 * - keyboard_reaches_everything: keys alone → a folder, a module, the filter and the sheet
 *   (test: tests/render/html/test_navigation.py::test_keyboard_reaches_everything)
 */

// The report's scripts are inlined as one, this file last, so they share their names with no imports.

/** An address may be old or mistyped: what the report does not have gives way to the default. */
function knownView(wanted, top) {
  const view = { ...wanted };
  const isFolder = view.folder.startsWith(top) && view.folder.endsWith("/") && modulesIn(view.folder).length > 0;
  if (!isFolder) view.folder = top;
  if (!Object.hasOwn(SORT_KEYS, view.sort)) view.sort = DEFAULT_VIEW.sort;
  if (view.order !== "ascending") view.order = "descending";
  if (![...byId("show").options].some((option) => option.value === view.show)) view.show = DEFAULT_VIEW.show;
  return view;
}

function showTrail(top, folder, onFolder) {
  const trail = byId("trail");
  const hadFocus = trail.contains(document.activeElement);
  const addStep = (name, path) => {
    const button = element("button", "", name);
    button.addEventListener("click", () => onFolder(path));
    trail.append(button);
  };
  trail.replaceChildren();
  addStep(`${data.name}/${top}`.slice(0, -1), top);
  let path = top;
  for (const name of folder.slice(top.length).split("/").filter(Boolean)) {
    path += `${name}/`;
    addStep(name, path);
  }
  if (hadFocus) trail.lastChild.focus();
}

function start() {
  const top = commonFolder(data.modules);
  const openFolder = (folder) => go({ folder });
  const map = createMap({ onModule: choose, onFolder: openFolder, onUp: () => openFolder(folderOf(view.folder.slice(0, -1))) });
  const table = createTable({ onModule: choose, onStep: (module) => go({ file: module.file }, "arrows"), onSort: sortBy });
  let view;
  let lastRun;

  function draw(wanted) {
    view = knownView(wanted, top);
    const listed = modulesFor(view);
    const isMissing = view.file !== "" && !modulesByFile.has(view.file);
    let module;
    if (!isMissing) module = listed.find((candidate) => candidate.file === view.file) ?? listed[0];
    if (byId("query").value !== view.query) byId("query").value = view.query;
    byId("show").value = view.show;
    showTrail(top, view.folder, openFolder);
    map.show(view.folder, module);
    table.show(view, listed, module);
    if (module) showSheet(module);
    else if (isMissing) showNoSheet(`${view.file} is not in this report`, "It may have been moved, or lie outside the report's paths.");
    else showNoSheet("No module matches", "Change the filter, or go up a folder.");
  }

  /** Changes of one `run` that follow each other are one step of the history. */
  function go(changes, run) {
    const file = modulesByFile.has(view.file) ? view.file : "";
    draw({ ...view, file, ...changes });
    const address = addressOf({ ...view, folder: view.folder === top ? "" : view.folder });
    if (address === (location.hash || "#")) return;
    if (run && run === lastRun) history.replaceState({ isSeen: true }, "", address);
    else history.pushState({ isSeen: true }, "", address);
    lastRun = run;
  }

  function choose(module) {
    // The map also has the modules that the filter hides.
    const isListed = modulesFor(view).includes(module);
    go(isListed ? { file: module.file } : { file: module.file, query: "", show: "all" });
    byId("sheet").firstChild.scrollIntoView({ block: "nearest" });
  }

  function sortBy(column) {
    let isAscending = column === "file" || column === "tested";
    if (column === view.sort) isAscending = view.order !== "ascending";
    go({ sort: column, order: isAscending ? "ascending" : "descending" });
  }

  function followAddress() {
    lastRun = undefined;
    draw(viewAt(location.hash));
    // For a view that was seen before, the browser restores the scroll position.
    if (location.hash && !history.state?.isSeen) byId(view.file ? "sheet" : "browser").scrollIntoView();
    history.replaceState({ isSeen: true }, "");
  }

  byId("query").addEventListener("input", ({ target }) => go({ query: target.value }, "typing"));
  byId("show").addEventListener("change", ({ target }) => go({ show: target.value }));
  addEventListener("popstate", followAddress);
  // The browser's own handling of such a link would scroll to no element, or not at all if it is followed twice.
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(viewAt(link.hash));
    byId(view.file ? "sheet" : "browser").scrollIntoView();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === byId("query")) return;
    event.preventDefault();
    byId("query").focus();
  });
  followAddress();
}

if (data.modules.length) start();
