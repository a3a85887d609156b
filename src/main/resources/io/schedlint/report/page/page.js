// The URL's fragment holds the view, and show() draws all of it from there. Only a page of each list is laid out at a time,
// which keeps 5,000 rows quick.
const NARROWING = ["namespace", "verdict", "state", "cause", "q"];
const VERDICTS = ["never", "waits", "unknown"];
const tiles = all("button.tile");
const STATES = tiles.map((tile) => tile.dataset.state);
const PAGE = { faults: 100, others: 20, more: 500 };
// In a long table each shared cause shows only its first rows, so that none pushes the next off the screen.
const PREVIEW = { from: 25, rows: 2 };

const collator = new Intl.Collator("en", { numeric: true });
// A column's first click gives its most pressing rows.
const SORTS = new Map(Object.entries({
  verdict: { first: "descending", key: (data) => -VERDICTS.indexOf(data.verdict) },
  name: { first: "ascending", key: (data) => data.name, compare: collator.compare },
  state: { first: "ascending", key: (data) => STATES.indexOf(data.state) },
  for: { first: "descending", key: (data) => (data.seconds ? Number(data.seconds) : null) },
  pods: { first: "descending", key: (data) => Number(data.shortfall) },
}));

const lists = all("#faults, .list").filter((section) => one(".item", section)).map((section) => {
  const body = one(".body", section);
  const none = make("p", { className: "card empty none", textContent: "Nothing here matches. " });
  none.append(make("button", { type: "button", className: "link clear", textContent: "Show everything" }));
  const more = make("button", { type: "button", className: "more" });
  const count = make("small", { className: "count" });
  body.after(none, more);
  one("h2", section)?.append(" ", count);
  const items = all(".item", section).map((element) => ({ element, data: { ...element.dataset } }));
  return { section, body, none, more, count, items, extra: 0 };
});
const faults = lists.find((list) => list.section.id === "faults");
const headings = new Map(all(".cause").map((heading) => [heading.dataset.cause, heading]));
const totals = all(".tile b").map((number) => [number, number.textContent]);
let view = new URLSearchParams();
const chosen = (name) => view.get(name) ?? "";

// A row that has no verdict, state or cause of its own goes by the faults of its workload, or else of its namespace.
function matcher() {
  const found = searcher(chosen("q"), faults?.items ?? []);
  const traits = ["verdict", "state", "cause"].filter(chosen);
  const hasTraits = (data, names) => names.every((name) => data[name] === chosen(name));
  const concerned = new Set((faults?.items ?? []).filter(({ data }) => hasTraits(data, traits))
    .flatMap(({ data }) => [data.workload, data.namespace]));
  const isChosen = (data) => {
    const own = traits.filter((name) => name in data);
    return ["", data.namespace].includes(chosen("namespace")) && hasTraits(data, own)
      && (own.length === traits.length || concerned.has(data.workload ?? data.namespace));
  };
  // Pools and nodes are of no namespace, and only a search narrows them.
  return (item) => (item.match = found(item)) && (!("namespace" in item.data) || isChosen(item.data));
}

function sorted(items) {
  const sort = SORTS.get(chosen("sort"));
  const sign = chosen("order") === "descending" ? -1 : 1;
  const compare = sort.compare ?? ((first, second) => first - second);
  return items.map((item) => ({ item, key: sort.key(item.data) }))
    .sort((first, second) => (first.key === null) - (second.key === null) || sign * compare(first.key, second.key))
    .map(({ item }) => item);
}

// By the causes that the matching rows share, largest first, and then the rest.
function grouped(items) {
  const byCause = new Map();
  items.forEach((item) => byCause.has(item.data.cause) ? byCause.get(item.data.cause).push(item) : byCause.set(item.data.cause, [item]));
  const shared = [...byCause].filter(([, rows]) => rows.length > 1).sort(([, first], [, second]) => second.length - first.length);
  const rest = items.filter((item) => byCause.get(item.data.cause).length === 1).sort(({ data: first }, { data: second }) =>
    VERDICTS.indexOf(first.verdict) - VERDICTS.indexOf(second.verdict) || STATES.indexOf(first.state) - STATES.indexOf(second.state));
  return [...shared, ["", rest]].filter(([, rows]) => rows.length);
}

// Puts the table in order, and gives the rows that it leaves for "Show more".
function arrange(items) {
  // Nearly every cause says "node", which must not bury node-exporter.
  const closestFirst = () => [...items].sort((first, second) => first.match.rank - second.match.rank);
  const groups = SORTS.has(chosen("sort")) ? [["", sorted(items)]] : chosen("q") ? [["", closestFirst()]] : grouped(items);
  const previews = groups.length > 1 && items.length > PREVIEW.from;
  const open = new Set(view.getAll("open"));
  const order = [];
  let later = 0;
  headings.forEach((heading) => (heading.hidden = true));
  for (const [cause, rows] of groups) {
    const heading = headings.get(cause);
    const limit = cause && previews ? PREVIEW.rows : PAGE.faults + faults.extra;
    heading.hidden = !cause && groups.length === 1;
    one(".size", heading).textContent = `${rows.length} ${cause ? "workloads" : "more"}`;
    if (cause) {
      Object.assign(one(".only", heading), { hidden: groups.length === 1, textContent: rows.length > limit ? `Show all ${rows.length}` : "Only these" });
    }
    later += cause && previews ? 0 : Math.max(0, rows.length - limit);
    order.push(heading);
    rows.forEach(({ element, data }, place) => {
      const isOpen = open.has(data.workload);
      element.classList.toggle("later", place >= limit && !isOpen);
      element.classList.toggle("open", isOpen);
      element.classList.toggle("grouped", Boolean(cause));
      one(".toggle", element).ariaExpanded = isOpen;
      order.push(element);
    });
  }
  // Moving a row takes the focus from it.
  if (order.some((element, place) => element !== faults.body.tBodies[place])) {
    const focused = document.activeElement;
    faults.body.tHead.after(...order);
    focused.focus({ preventScroll: true });
  }
  return later;
}

function page(list, items) {
  const limit = PAGE.others + list.extra;
  items.forEach((item, place) => item.element.classList.toggle("later", place >= limit));
  return Math.max(0, items.length - limit);
}

function showControls(shownFaults) {
  const namespaces = new Set([chosen("namespace"), ...lists.flatMap((list) => list.items.map((item) => item.data.namespace))]);
  const select = one("#namespace");
  if (![...select.options].some((option) => option.value && option.value === chosen("namespace"))) {
    select.replaceChildren(select.options[0], ...[...namespaces].filter(Boolean).sort().map((name) => new Option(name)));
  }
  select.value = chosen("namespace");
  one("#verdict").value = chosen("verdict");
  if (one("#search").value !== chosen("q")) one("#search").value = chosen("q");
  for (const button of all("[data-sort]")) {
    button.parentNode.ariaSort = button.dataset.sort && button.dataset.sort === chosen("sort") ? chosen("order") || "ascending" : null;
  }
  tiles.forEach((tile) => (tile.ariaPressed = tile.dataset.state === chosen("state")));

  const cause = faults?.items.find((item) => item.data.cause === chosen("cause"));
  const parts = {
    namespace: `namespace ${chosen("namespace")}`,
    verdict: `verdict ${chosen("verdict")}`,
    state: `state ${tiles.find((tile) => tile.ariaPressed === "true")?.lastElementChild.textContent ?? chosen("state")}`,
    cause: cause ? "one cause" : "a cause that this audit no longer lists",
    q: `“${chosen("q")}”`,
  };
  const narrowing = NARROWING.filter(chosen).map((name) => parts[name]);
  one("#narrowed").hidden = !narrowing.length;
  one("#narrowed span").textContent = `Filtered by ${narrowing.join(", ")}: ${shownFaults} of ${faults?.items.length ?? 0} problems.`;
  document.body.classList.toggle("narrowed", narrowing.length > 0);
  document.body.classList.toggle("searching", Boolean(chosen("q")));
}

// The tiles count what the other controls leave, so that each says what a tap on it would show.
function showTiles() {
  const state = chosen("state");
  view.delete("state");
  totals.forEach(([number, total]) => (number.textContent = total));
  if (NARROWING.some(chosen)) {
    const matches = matcher();
    const left = (id) => lists.find((list) => list.section.id === id)?.items.filter(matches) ?? [];
    const rows = left("faults");
    tiles.forEach((tile) => (one("b", tile).textContent = rows.filter((item) => item.data.state === tile.dataset.state).length));
    all("a.tile").forEach((tile) => (one("b", tile).textContent = left(tile.hash.slice(1)).length));
    one("#healthy b").textContent = left("enforce").reduce((sum, item) => sum + Number(item.data.healthy), 0);
  }
  tiles.forEach((tile) => tile.classList.toggle("bad", one("b", tile).textContent !== "0"));
  one("#healthy").hidden = ["verdict", "cause", "q"].some(chosen);
  if (state) view.set("state", state);
}

function show() {
  showTiles();
  const matches = matcher();
  let shownFaults = 0;
  for (const list of lists) {
    const items = list.items.filter((item) => !(item.element.hidden = !matches(item)));
    items.forEach(showMatch);
    const later = list === faults ? arrange(items) : page(list, items);
    list.body.hidden = !items.length;
    list.none.hidden = items.length > 0;
    Object.assign(list.more, { hidden: !later, textContent: `Show ${Math.min(later, PAGE.more)} more${later > PAGE.more ? ` of ${later}` : ""}` });
    Object.assign(list.count, { hidden: items.length === list.items.length, textContent: `${items.length} of ${list.items.length} match` });
    shownFaults += list === faults ? items.length : 0;
  }
  showControls(shownFaults);
}

// A link names the rows that are open, of which the last is the one that its sender was reading.
function showLinkedRows(workloads) {
  const row = (workload) => faults?.items.find((item) => item.data.workload === workload);
  const gone = workloads.filter((workload) => !row(workload));
  Object.assign(one("#gone"), { hidden: !gone.length, textContent: `The link names ${gone.join(", ")}, which this audit does not list as a problem.` });
  const last = workloads.map(row).findLast((item) => item && !item.element.hidden)?.element;
  if (last && (last.getBoundingClientRect().top < 0 || last.getBoundingClientRect().bottom > innerHeight)) last.scrollIntoView();
}

function read() {
  const wasOpen = view.getAll("open");
  view = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
  lists.forEach((list) => (list.extra = 0));
  show();
  showLinkedRows(view.getAll("open").filter((workload) => !wasOpen.includes(workload)));
}

// A step is what the Back button undoes.
function write(isStep) {
  show();
  try {
    history[isStep ? "pushState" : "replaceState"](null, "", `#${view}`);
  } catch {
    // A sandboxed preview has no history, and Safari limits how often it changes.
  }
}

function choose(changes, isStep = true) {
  Object.entries(changes).forEach(([name, value]) => (value ? view.set(name, value) : view.delete(name)));
  lists.forEach((list) => (list.extra = 0));
  write(isStep);
}

// What was just narrowed must be on the screen, above all on a phone.
function reveal() {
  const top = one("#faults").getBoundingClientRect().top;
  if (top < 0 || top > innerHeight * 0.6) one(".controls").scrollIntoView();
}

function sortBy(column) {
  const isAgain = column === chosen("sort");
  const reversed = chosen("order") === "descending" ? "ascending" : "descending";
  choose({ sort: column, order: column && (isAgain ? reversed : SORTS.get(column).first) });
}

function toggle(workload) {
  const open = new Set(view.getAll("open"));
  view.delete("open");
  if (!open.delete(workload)) open.add(workload);
  open.forEach((name) => view.append("open", name));
  write(false);
}

// Where the browser refuses the clipboard, the selection is left for Ctrl+C.
async function copy(button) {
  getSelection().selectAllChildren(button.previousElementSibling);
  try {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected";
  }
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  if (control?.matches("a")) {
    // The fragment is the view's.
    event.preventDefault();
    Object.assign(one(control.hash), { tabIndex: -1 }).focus({ preventScroll: true });
    one(control.hash).scrollIntoView();
  } else if (control?.matches(".more")) {
    lists.find((list) => list.more === control).extra += PAGE.more;
    show();
  } else if (control?.matches("[data-sort]")) {
    sortBy(control.dataset.sort);
  } else if (control?.matches(".tile")) {
    choose({ state: control.dataset.state === chosen("state") ? "" : control.dataset.state });
    reveal();
  } else if (control?.matches(".only")) {
    choose({ cause: control.closest(".cause").dataset.cause });
    one("#narrowed .clear").focus({ preventScroll: true });
    reveal();
  } else if (control?.matches(".clear")) {
    choose(Object.fromEntries(NARROWING.map((name) => [name, ""])));
  } else if (control?.matches(".copy")) {
    copy(control);
  } else if (event.target.closest(".row") && (control || getSelection().isCollapsed)) {
    toggle(event.target.closest(".item").dataset.workload);
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== one("#search")) {
    event.preventDefault();
    one("#search").focus();
  }
});
one("#search").addEventListener("input", ({ target }) => choose({ q: target.value }, false));
all("select").forEach((select) => select.addEventListener("change", () => choose({ [select.id]: select.value })));
addEventListener("hashchange", read);
read();
