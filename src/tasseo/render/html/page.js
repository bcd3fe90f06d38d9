"use strict";

const files = JSON.parse(document.getElementById("report").textContent);
const form = document.getElementById("filters");
const filters = form.elements;
const EVIDENCE = ["finding", "refuted", "proved", "observed", "predicted", "stated"];
// Lines are laid out in stretches of this many, and the browser skips those that are off screen.
const STRETCH = 100;
// The overview stops after about this many rows.
const MAX_ROWS = 1500;

let current; // the open file, if any
let currentLine; // if its source is open

const KEYWORDS = `abstract assert boolean break byte case catch char class continue default do
  double else enum extends false final finally float for if implements import instanceof int
  interface long native new null package permits private protected public record return sealed
  short static strictfp super switch synchronized this throw throws transient true try var void
  volatile while yield`.split(/\s+/);
const TOKEN = new RegExp([
  String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
  String.raw`(?<string>"""(?:\\[^]|[^\\])*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)`,
  String.raw`(?<keyword>(?:${KEYWORDS.join("|")}|@\w+)(?![\p{L}\d_$]))`,
  String.raw`(?<number>\d[\w.]*)`,
  String.raw`[\p{L}_$][\p{L}\d_$]*`,
].join("|"), "gu");

// Strings given to `append` become text nodes, so nothing from the report is ever parsed as HTML.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The source as one `code` element a line. A comment or a text block may span several. */
function highlighted(source) {
  const lines = [element("code")];
  const add = (text, kind) => text.split("\n").forEach((piece, index) => {
    if (index) lines.push(element("code"));
    if (piece) lines.at(-1).append(kind ? element("span", kind, piece) : piece);
  });
  let done = 0;
  for (const match of source.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    if (!kind) continue;
    add(source.slice(done, match.index));
    add(match[0], kind);
    done = match.index + match[0].length;
  }
  add(source.slice(done).replace(/\n$/, ""));
  return source ? lines : [];
}

function link(className, text, href) {
  return Object.assign(element("a", className, text), { href });
}

function address(file, line) {
  return `#${encodeURIComponent(file.path)}${line === undefined ? "" : `:${line}`}`;
}

/** A label and what it says: a line with its verdict, or a finding with its reproducer. */
function labelled(row) {
  const card = element("div", `invariant ${row.evidence}`, element("code", "", row.text));
  if (row.verdict) card.append(element("span", "verdict", row.verdict));
  card.append(...(row.remarks ?? []).map((remark) => element("div", "remark", remark)));
  if (row.steps) card.append(element("pre", "steps", ...highlighted(row.steps.join("\n"))));
  card.title = row.claim ?? "";
  return [element("span", "point", row.label), card];
}

function member(file, section, rows, heading = section.heading) {
  const title = element("h4", "", element("code", "", heading));
  if (section.line) title.append(link("place", `line ${section.line}`, address(file, section.line)));
  const body = element("div", "invariants", ...rows.flatMap(labelled));
  return element("div", section.isInner ? "member inner" : "member", title, body);
}

/** A card for each class. A method without lines of its own still heads those of its loops. */
function classSheets(file) {
  const cards = new Map();
  let waiting;
  for (const section of file.sections) {
    if (!section.isInner) waiting = section;
    if (!section.shown.length) continue;
    if (!cards.has(section.class)) {
      const title = element("h3", "", section.class, link("place", file.path, address(file, 0)));
      cards.set(section.class, element("section", "sheet", title));
    }
    const card = cards.get(section.class);
    if (section.isInner && waiting) card.append(member(file, waiting, []));
    card.append(member(file, section, section.shown));
    waiting = undefined;
  }
  return [...cards.values()];
}

/** What needs a look, whichever file it is in. */
function trouble(chosen, evidence, title) {
  const found = chosen.flatMap((file) => file.sections.flatMap((section) => {
    const rows = section.shown.filter((row) => row.evidence === evidence);
    const heading = `${section.class}: ${section.heading}`;
    return rows.length ? [member(file, { ...section, isInner: false }, rows, heading)] : [];
  }));
  const count = found.reduce((sum, each) => sum + each.querySelectorAll(".invariant").length, 0);
  if (!count) return [];
  const heading = element("h3", "", counted(count, title));
  return [element("section", `sheet trouble ${evidence}`, heading, ...found.slice(0, MAX_ROWS))];
}

function showSheets(chosen) {
  const holder = document.getElementById("sheets");
  const parts = [];
  if (!current) {
    parts.push(...trouble(chosen, "finding", "finding"));
    if (!parts.length && holder.dataset.hasSearched) parts.push(element("p", "note", "No findings."));
    parts.push(...trouble(chosen, "refuted", "refuted line"));
  }
  let rows = 0;
  for (const file of chosen.filter((each) => each.shown.length)) {
    if (rows > MAX_ROWS) {
      parts.push(element("p", "note", "There is more. Choose a file on the left, or search."));
      break;
    }
    rows += file.shown.length;
    parts.push(...classSheets(file));
  }
  if (!rows) parts.push(element("p", "note", "There are no lines to show here."));
  holder.replaceChildren(...parts);
}

function showListing(file) {
  const byLine = new Map();
  for (const row of file.shown) byLine.set(row.line, [...byLine.get(row.line) ?? [], row]);
  const code = highlighted(file.source);
  const everyLine = code.map((_, index) => index + 1);
  const numbers = [...new Set([...everyLine, ...byLine.keys()])].sort((a, b) => a - b);
  const stretches = [];
  numbers.forEach((number, index) => {
    if (index % STRETCH === 0) stretches.push(element("div", "stretch"));
    const anchor = link("", String(number ?? ""), address(file, number));
    const line = element("div", "line", anchor, code[number - 1] ?? element("code"));
    line.id = `line-${number}`;
    if (byLine.has(number)) {
      line.classList.add("stating");
      line.append(element("div", "invariants", ...byLine.get(number).flatMap(labelled)));
    }
    stretches.at(-1).append(line);
  });
  document.getElementById("listing").replaceChildren(...stretches);
}

/** Folders and their files. A chain of folders with nothing else in them takes one row. */
function tree(entries, depth) {
  const folders = new Map();
  const links = [];
  for (const file of entries) {
    const name = file.parts[depth];
    if (depth === file.parts.length - 1) {
      file.link = element("a", "", element("span", "name", name));
      file.link.href = address(file);
      file.link.title = file.path;
      links.push(file.link);
    } else {
      if (!folders.has(name)) folders.set(name, []);
      folders.get(name).push(file);
    }
  }
  const rows = [...folders.values()].map((inside) => {
    let end = depth + 1;
    while (inside.every((f) => end < f.parts.length - 1 && f.parts[end] === inside[0].parts[end])) end++;
    const name = element("summary", "", inside[0].parts.slice(depth, end).join("/"));
    return Object.assign(element("details", "", name, ...tree(inside, end)), { open: true });
  });
  return [...rows, ...links];
}

function applyFilters() {
  const words = filters.search.value.trim().toLowerCase();
  const [kind, least] = [filters.kind.value, filters.confidence.value / 100];
  const withRoutine = filters.routine.checked;
  const wanted = new Set(EVIDENCE.filter((evidence) => filters[evidence].checked));
  const totals = Object.fromEntries(EVIDENCE.map((evidence) => [evidence, 0]));
  for (const file of files) {
    const isNamed = file.path.toLowerCase().includes(words);
    const counts = Object.fromEntries(EVIDENCE.map((evidence) => [evidence, 0]));
    for (const section of file.sections) {
      const isWanted = isNamed || section.heading.toLowerCase().includes(words);
      section.shown = section.rows.filter((row) => {
        const passes = (withRoutine || !row.routine) && (!kind || row.kind === kind)
          && (row.evidence !== "predicted" || (row.confidence ?? 0) >= least)
          && (isWanted || row.text.toLowerCase().includes(words));
        totals[row.evidence] += passes;
        return passes && wanted.has(row.evidence) && ++counts[row.evidence];
      });
    }
    file.shown = file.sections.flatMap((section) => section.shown);
    file.link.replaceChildren(file.link.firstChild, ...EVIDENCE.filter((e) => counts[e]).map(
      (e) => Object.assign(element("span", `count ${e}`, String(counts[e])), { title: e })));
    file.link.classList.toggle("empty", !file.shown.length);
    file.link.hidden = !isNamed && !file.shown.length;
  }
  for (const folder of document.querySelectorAll("#tree details")) {
    folder.hidden = !folder.querySelector("a:not([hidden])");
  }
  for (const evidence of EVIDENCE) {
    filters[evidence].nextElementSibling.textContent = totals[evidence].toLocaleString("en");
  }
  const present = new Set(files.flatMap(
    (file) => file.rows.filter((row) => withRoutine || !row.routine).map((row) => row.evidence)));
  for (const evidence of EVIDENCE) filters[evidence].parentElement.hidden = !present.has(evidence);
  filters.confidence.parentElement.hidden = !present.has("predicted");
  filters.least.value = `\u2265 ${filters.confidence.value}%`;
  const shown = files.reduce((sum, file) => sum + file.shown.length, 0);
  const all = files.reduce((sum, file) => sum + file.rows.length, 0);
  document.getElementById("total").textContent =
    `${shown.toLocaleString("en")} of ${counted(all, "line")}, ${counted(files.length, "file")}`;
}

function show() {
  const isSource = current && currentLine !== undefined;
  document.getElementById("path").textContent = current?.path ?? "Overview";
  document.getElementById("tabs").hidden = !current;
  for (const [id, line] of [["to-sheet", undefined], ["to-source", 0]]) {
    const tab = document.getElementById(id);
    if (current) tab.href = address(current, line);
    tab.classList.toggle("open", isSource === (line === 0));
  }
  document.getElementById(isSource ? "sheets" : "listing").replaceChildren();
  if (isSource) showListing(current);
  else showSheets(current ? [current] : files);
}

/** The address is empty for the overview, `file` for its contracts, and `file:line` for source. */
function followAddress() {
  const [place, line] = location.hash.split(":");
  const file = files.find((each) => address(each) === place);
  const isSameListing = file && file === current && line !== undefined && currentLine !== undefined;
  [current, currentLine] = [file, line];
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  (file?.link ?? document.getElementById("overview")).setAttribute("aria-current", "page");
  if (!isSameListing) {
    show();
    document.querySelector("main").scrollTop = 0;
  }
  document.querySelector(".chosen")?.classList.remove("chosen");
  const chosen = document.getElementById(`line-${line}`);
  chosen?.classList.add("chosen");
  // A licence and imports often fill the first screen.
  const target = chosen ?? document.querySelector(".line.stating");
  target?.scrollIntoView({ block: isSameListing ? "nearest" : "center" });
}

for (const file of files) {
  file.parts = file.path.split(/[\\/]/);
  file.rows = file.sections.flatMap((section) => section.rows);
}
document.getElementById("tree").append(...tree(files, 0));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  applyFilters();
  show();
});
addEventListener("hashchange", followAddress);
applyFilters();
followAddress();
