/**
 * # Module: render.html.report-address
 *
 * Keeps the report's view in its address, so that a link, a reload and Back all give the same view.
 *
 * ## Spec
 * - `addressOf(view)` is `#FILE`, followed by the folder, filter and order where they are not the defaults.
 *   `viewAt(address)` is the way back.
 *
 * ## Agentic Contracts
 * - `viewAt` takes a file name with a stray `%` as it is written.
 *
 * ## Evals
 * - back_and_reload_keep_the_view: a folder, a filter, an order and two modules → each step back, and the same on reload
 *   (test: tests/render/html/test_navigation.py::test_back_and_reload_keep_the_view)
 */

const DEFAULT_VIEW = { folder: "", query: "", show: "all", sort: "state", order: "descending" };

function addressOf(view) {
  const options = new URLSearchParams();
  for (const [name, usual] of Object.entries(DEFAULT_VIEW)) {
    if (name in view && view[name] !== usual) options.set(name, view[name]);
  }
  const file = encodeURIComponent(view.file).replaceAll("%2F", "/");
  return options.size ? `#${file}?${options}` : `#${file}`;
}

function viewAt(address) {
  const [file, ...rest] = address.slice(1).split("?");
  const options = new URLSearchParams(rest.join("?"));
  const view = { file };
  for (const [name, usual] of Object.entries(DEFAULT_VIEW)) view[name] = options.get(name) ?? usual;
  try {
    view.file = decodeURIComponent(file);
  } catch {
    // Somebody typed it without escapes.
  }
  return view;
}
