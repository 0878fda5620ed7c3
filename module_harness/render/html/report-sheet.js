/**
 * # Module: render.html.report-sheet
 *
 * Shows the chosen module of the report, so that a reader can judge each of its claims.
 *
 * ## Spec
 * - `showSheet(module)` shows each entry with its state and evidence, and then the findings with their remedies, and
 *   the symbols. `showNoSheet(title, advice)` shows a warning in their place.
 *
 * ## Agentic Contracts
 * - `inline(text)` draws only the code spans of Markdown, so a block cannot add a link or an image.
 *
 * ## Evals
 * - sheet_shows_each_state_with_its_evidence: cited, changed and false entries → each with its reason, and a link
 *   (test: tests/render/html/test_page.py::test_sheet_shows_each_state_with_its_evidence)
 * - remedies_are_not_folded: five findings → each remedy can be read
 *   (test: tests/render/html/test_page.py::test_remedies_are_not_folded)
 */

const TONES = { error: "bad", warning: "warn", note: "muted", passed: "good", failed: "bad", skipped: "warn", not_run: "muted" };
const WHAT_HAPPENED = {
  gone: "is gone",
  types: "has other types",
  import: "imports a name from another place",
  lost: "has lost its card of the record",
  "new-test": "is the first test of this eval",
};
const CODE_SPAN = /(?<!`)(`{1,3})(?!`)(.+?)(?<!`)\1(?!`)/g;

const pill = (tone, text) => element("span", `pill ${tone}`, text);
const muted = (text) => element("p", "muted", text);

/** A long name may break after a dot or an underscore. */
function identifier(name) {
  const pieces = name.split(/(?<=[._])/);
  return element("code", "", pieces.map((piece) => [piece, element("wbr")]));
}

function part(title, items, draw) {
  const heading = element("h3", "", title, items.length > 0 && element("span", "muted", items.length));
  return element("section", "", heading, items.length ? draw(items) : muted("None"));
}

function inline(text) {
  const pieces = [];
  let end = 0;
  for (const match of text.matchAll(CODE_SPAN)) {
    pieces.push(text.slice(end, match.index), element("code", "", match[2]));
    end = match.index + match[0].length;
  }
  return [...pieces, text.slice(end)];
}

/** Joins lines that were only wrapped, and keeps paragraphs, lists and tables. */
const reflowed = (text) => text.replace(/(?<=\S)\n(?=[\p{L}(]|`[^`])/gu, " ");

function fileLink(file) {
  if (!modulesByFile.has(file)) return file;
  const link = element("a", "", file);
  link.href = addressOf({ file });
  return link;
}

/** A label in backticks is a definition's name. Any other already names its file. */
const needsItsFile = (file, label) => file !== "" && label.startsWith("`");

function evidenceWords({ evidence = [], more_evidence: more }) {
  const words = [];
  for (const [index, [file, label]] of evidence.entries()) {
    const [nextFile, nextLabel] = evidence[index + 1] ?? [];
    const endsItsFile = nextFile !== file || needsItsFile(file, label) !== needsItsFile(nextFile, nextLabel);
    words.push(inline(label));
    if (endsItsFile && needsItsFile(file, label)) words.push(" in ", fileLink(file));
    if (nextLabel) words.push(endsItsFile ? "; " : ", ");
  }
  if (more) words.push(`, and ${more} more`);
  return words;
}

function changeLine([file, label, difference]) {
  const place = needsItsFile(file, label) && [" in ", fileLink(file)];
  return element("p", "basis warn", inline(label), place, ` ${WHAT_HAPPENED[difference] ?? "changed"}.`);
}

function stateLine(entry) {
  const look = data.looks[entry.state];
  const title = element("strong", "", look.title);
  title.title = look.meaning;
  return element("p", "basis muted", title, ` · line ${entry.line}`);
}

function evidenceLine(entry) {
  const kind = entry.is_cited ? "Cited" : "Inferred";
  return element("p", "basis muted", entry.changes ? `${kind}, and unchanged: ` : `${kind}: `, evidenceWords(entry));
}

function entryItem(entry, words, ...below) {
  const basis = element("div", "reasons",
    entry.state && stateLine(entry),
    entry.faults?.map((fault) => element("p", "basis bad", inline(fault))),
    entry.changes?.map(changeLine),
    entry.more_changes && element("p", "basis warn", `And ${counted(entry.more_changes, "more change")}.`),
    entry.evidence && evidenceLine(entry));
  return element("li", "", signOf(entry.state ?? "bare"), element("div", "", element("p", "claim", words), basis, below));
}

function entryList(entries) {
  return element("ul", "entries", entries.map((entry) => entryItem(entry, inline(entry.text))));
}

function evalStatus(sheetEval, outcome) {
  if (outcome && outcome.status !== "no_test") return pill(TONES[outcome.status], outcome.status.replace("_", " "));
  if (sheetEval.state === "covered") return pill("muted", "has a test");
  if (sheetEval.state === "skipped") return pill("bad", "test skipped");
  if (sheetEval.state === "aspirational") return pill("muted", "aspirational");
  if (sheetEval.state === "measured") return pill("muted", sheetEval.annotation);
  return pill("bad", "no test");
}

function evalItem(module, sheetEval) {
  const { entry, test } = sheetEval;
  const outcome = outcomeOf(module, sheetEval);
  const words = [identifier(sheetEval.name), " ", inline(entry.text), " ", evalStatus(sheetEval, outcome)];
  const failures = outcome?.failures.map((name, index) => {
    const message = outcome.messages[index];
    return element("pre", "bad", message ? `${name}: ${message}` : name);
  });
  // On record, the test is named as the evidence.
  const needsTestLine = test && !entry.evidence && !entry.changes;
  const testLine = needsTestLine && element("p", "basis muted", identifier(test.name), ` in ${test.file}:${test.line}`);
  return entryItem(entry, words, testLine, failures);
}

function findingGroup(rule, findings) {
  const items = findings.map((finding, index) => {
    const isNewRemedy = finding.help !== findings[index - 1]?.help;
    // The entries that a message ends with are shown in their own modules.
    const [first] = finding.entries;
    const message = first ? finding.message.split(`: ${first.file}:${first.line} “`)[0] : finding.message;
    const places = finding.entries.map((entry, at) => [at ? ", " : ": ", fileLink(entry.file), `:${entry.line}`]);
    const words = element("div", "", element("p", "", inline(message), places), isNewRemedy && muted(inline(finding.help)));
    return element("li", "", element("span", "line-number", finding.line), words);
  });
  const { severity } = findings[0];
  const summary = element("summary", "", rule, pill(TONES[severity], counted(findings.length, severity)));
  const group = element("details", "", summary, element("ul", "findings", items));
  group.open = true;
  return group;
}

function findingGroups(findings) {
  const byRule = Map.groupBy(findings, (finding) => finding.rule);
  return [...byRule].map(([rule, found]) => findingGroup(rule, found));
}

function symbolItem(symbol, tone, status) {
  const name = identifier(symbol.name);
  name.title = `${symbol.kind} ${symbol.name}`;
  return element("li", "", element("span", "line-number", symbol.line), name, pill(tone, status));
}

function symbolList(symbols) {
  const missing = symbols.filter((symbol) => !symbol.mentioned && !symbol.excused);
  const excused = symbols.filter((symbol) => symbol.excused);
  const mentioned = symbols.filter((symbol) => symbol.mentioned);
  return element("ul", "symbols",
    missing.map((symbol) => symbolItem(symbol, "warn", "not in Spec")),
    excused.map((symbol) => symbolItem(symbol, "muted", "excused")),
    mentioned.map((symbol) => symbolItem(symbol, "good", "in Spec")));
}

function sheetParts(module) {
  const parts = [];
  const hasBlock = module.has_harness || module.spec.length + module.contracts.length + module.evals.length > 0;
  if (module.prose) parts.push(element("p", "prose", inline(reflowed(module.prose))));
  if (hasBlock) {
    const evalList = (evals) => element("ul", "entries", evals.map((sheetEval) => evalItem(module, sheetEval)));
    parts.push(part("Spec", module.spec, entryList));
    parts.push(part("Agentic Contracts", module.contracts, entryList));
    parts.push(part("Evals", module.evals, evalList));
  }
  if (module.passages.length) parts.push(part("Entries of this page", module.passages, entryList));
  if (!parts.length && module.lines) {
    parts.push(muted(inline("This file has no harness. `module-harness scaffold` starts one from its symbols and tests.")));
  }
  if (module.findings.length) parts.push(part("Findings", module.findings, findingGroups));
  if (module.symbols.length) parts.push(part("Public symbols", module.symbols, symbolList));
  return parts;
}

function showSheet(module) {
  const title = element("div", "bar", element("h2", "", pathParts(module.file)), muted(stateWords(module.counts)));
  byId("sheet").replaceChildren(title, element("div", "parts", sheetParts(module)));
  byId("sheet").scrollTop = 0;
}

function showNoSheet(title, advice) {
  const notice = element("div", "notice warn", element("h2", "", title), element("p", "", advice));
  notice.role = "status";
  byId("sheet").replaceChildren(notice);
}
