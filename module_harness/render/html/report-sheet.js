/**
 * # Module: render.html.report-sheet
 *
 * ## Spec
 * - `showSheet(module)` shows one module's block beside its findings, symbols and tests.
 *
 * ## Agentic Contracts
 * - Symbols that the Spec lacks come first.
 *
 * ## Evals
 * - sheet_shows_the_block_beside_its_evidence: stale entry, new symbol, untested eval → each marked
 *   (test: tests/render/html/test_page.py::test_sheet_shows_the_block_beside_its_evidence)
 */

const TONES = { error: "bad", warning: "warn", note: "muted", passed: "good", failed: "bad", skipped: "warn", not_run: "muted" };
const pill = (tone, text) => element("span", `pill ${tone}`, text);
const muted = (text) => element("p", "muted", text);
const identifier = (name) => element("code", "", name.split(/(?<=[._])/).flatMap((piece) => [piece, element("wbr")]));
const part = (title, count, content) => element("section", "", element("h3", "", title, count > 0 && element("span", "muted", count)), content);

/** Of Markdown, only code spans are drawn. The rest stays as written, so a block cannot add a link or an image. */
function inline(text) {
  return text.split(/(?<!`)(`{1,3})(?!`)(.+?)(?<!`)\1(?!`)/).map((piece, at) => [piece, false, at % 3 === 2 && element("code", "", piece)][at % 3]);
}

/** Joins lines that were only wrapped, and keeps paragraphs, lists and tables. */
const reflowed = (text) => text.replace(/(?<=\S)\n(?=[\p{L}(]|`[^`])/gu, " ");

function entryList(entries) {
  const item = ({ text, stale }) => element("li", "", inline(text), stale.map((name) => pill("bad", `stale: ${name}`)));
  return entries.length ? element("ul", "entries", entries.map(item)) : muted("None");
}

function findingGroups(findings) {
  const item = (each) => element("li", "", element("span", "line-number", each.line),
    element("div", "", element("p", "", inline(each.message)), element("p", "muted", inline(each.help))));
  const group = ([rule, found]) => {
    const summary = element("summary", "", rule, pill(TONES[found[0].severity], counted(found.length, found[0].severity)));
    return Object.assign(element("details", "", summary, element("ul", "findings", found.map(item))), { open: findings.length <= 4 });
  };
  return findings.length ? [...Map.groupBy(findings, (each) => each.rule)].map(group) : muted("None");
}

function symbolList({ symbols, drift }) {
  const rank = (each) => (each.mentioned ? 2 : each.excused ? 1 : 0);
  const item = (each) => {
    const status = [pill("bad", "not in Spec"), pill("muted", "excused"), pill("good", "in Spec")][rank(each)];
    const name = Object.assign(identifier(each.name), { title: `${each.kind} ${each.name}` });
    return element("li", "", element("span", "line-number", each.line), name, status);
  };
  if (!symbols.length) return muted(drift === null ? "Not measured" : "None");
  return element("ul", "symbols", symbols.toSorted((a, b) => rank(a) - rank(b)).map(item));
}

function evalStatus(module, each) {
  const outcome = outcomeOf(module, each)?.status;
  if (outcome && outcome !== "no_test") return pill(TONES[outcome], outcome.replace("_", " "));
  if (each.state === "covered") return pill("good", "has a test");
  if (each.state === "skipped") return pill("bad", "test skipped");
  if (each.state === "aspirational") return pill("muted", "aspirational");
  if (each.state === "measured") return pill("muted", each.annotation);
  return pill("bad", "no test");
}

function evalTable(module) {
  const row = (each) => element("tr", "",
    element("td", "", identifier(each.name), element("p", "muted", inline(each.description))),
    element("td", "", each.test && [identifier(each.test.name), muted(`${each.test.file}:${each.test.line}`)],
      outcomeOf(module, each)?.failures.filter((name) => name !== each.test?.name).map((name) => element("p", "bad", name))),
    element("td", "number", evalStatus(module, each)));
  return module.evals.length ? element("table", "evals", element("tbody", "", module.evals.map(row))) : muted("None");
}

function showSheet(module) {
  const title = element("div", "bar", element("h2", "", pathParts(module.file)),
    element("p", "muted", `${counted(module.lines, "line")} · ${driftWords(module)}`));
  const findings = part("Findings", module.findings.length, findingGroups(module.findings));
  const hasBlock = module.has_harness || module.spec.length + module.contracts.length + module.evals.length > 0;
  const content = hasBlock
    ? [
        element("div", "beside",
          element("div", "", module.prose && element("p", "prose", inline(reflowed(module.prose))),
            part("Spec", module.spec.length, entryList(module.spec)),
            part("Agentic Contracts", module.contracts.length, entryList(module.contracts))),
          element("div", "", findings, part("Public symbols", module.symbols.length, symbolList(module)))),
        part("Evals and their tests", module.evals.length, evalTable(module)),
      ]
    : [element("p", "muted", inline("This file has no harness. `module-harness scaffold` starts one from its symbols and tests.")),
        module.findings.length > 0 && findings];
  byId("sheet").replaceChildren(title, element("div", "parts", content));
  byId("sheet").scrollTop = 0;
}
