/**
 * # Module: render.html.report
 *
 * ## Spec
 * - `start()` joins the map, the table and the sheet.
 *
 * ## Agentic Contracts
 * - The scripts of the report are inlined as one, this file last, so they share their names with no imports.
 * - The address keeps the chosen module, so a link can name it.
 *
 * ## Evals
 * - keyboard_reaches_everything: keys alone → a folder, a module, the filter and the sheet
 *   (test: tests/render/html/test_page.py::test_keyboard_reaches_everything)
 */

function start() {
  const top = commonFolder(data.modules);
  const map = createMap({ onModule: (module) => choose(module, { reveal: true }), onFolder: open, onUp: () => open(above) });
  const table = createTable({ onModule: choose });
  let above = top;

  function open(folder) {
    const names = folder.slice(top.length).split("/").slice(0, -1);
    const steps = [top, ...names.map((_, at) => `${top}${names.slice(0, at + 1).join("/")}/`)];
    above = steps.at(-2) ?? top;
    const hadFocus = byId("trail").contains(document.activeElement);
    byId("trail").replaceChildren(...steps.map((path, at) => {
      const button = element("button", "", at ? names[at - 1] : `${data.name}/${top}`.slice(0, -1));
      button.addEventListener("click", () => open(path));
      return button;
    }));
    if (hadFocus) byId("trail").lastChild.focus();
    map.open(folder);
    table.open(folder);
  }

  function show(module) {
    map.choose(module);
    table.choose(module);
    showSheet(module);
  }

  function choose(module, { reveal }) {
    show(module);
    history.replaceState(null, "", `#${encodeURI(module.file)}`);
    if (reveal) byId("sheet").firstChild.scrollIntoView({ block: "nearest" });
  }

  const linked = () => data.modules.find((module) => location.hash === `#${encodeURI(module.file)}`);
  addEventListener("hashchange", () => linked() && show(linked()));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === byId("query")) return;
    event.preventDefault();
    byId("query").focus();
  });
  open(top);
  show(linked() ?? table.first());
}

if (data.modules.length) start();
