"use strict";
// Searches, sorts and opens the workloads. Only a page of them is laid out at a time, which keeps 5,000 quick.
const table = document.getElementById("workloads");
if (table) {
  const PAGE = 100;
  const search = document.getElementById("search");
  const more = document.getElementById("more");
  const rows = Array.from(table.tBodies, (body, position) => ({ body, position, text: "" }));
  const chosen = { state: "", cause: "" };
  let limit = PAGE;

  const show = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (row) => {
      row.text ||= words.length ? `${row.body.dataset.name} ${row.body.textContent}`.toLowerCase() : "";
      return Object.entries(chosen).every(([key, value]) => !value || row.body.dataset[key] === value)
        && words.every((word) => row.text.includes(word));
    };
    let count = 0;
    for (const row of rows) {
      row.body.hidden = !matches(row);
      row.body.classList.toggle("later", !row.body.hidden && ++count > limit);
    }
    more.hidden = count <= limit;
    document.getElementById("shown").textContent =
      (count === rows.length ? `${count}` : `${count} of ${rows.length} match`) + (more.hidden ? "" : `, first ${limit} shown`);
  };

  const restart = () => {
    limit = PAGE;
    show();
  };

  const sort = (button) => {
    const key = button.dataset.sort;
    const sign = button.parentNode.ariaSort === "ascending" ? -1 : 1;
    const collator = new Intl.Collator("en", { numeric: true });
    const compare = key === "name" ? collator.compare : (one, other) => one - other;
    rows.forEach((row) => (row.key = row.body.dataset[key]));
    rows.sort((one, other) => sign * compare(one.key, other.key) || one.position - other.position);
    table.querySelector("[aria-sort]").removeAttribute("aria-sort");
    button.parentNode.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    restart();
    table.append(...rows.map((row) => row.body));
  };

  const choose = (button) => {
    const key = "state" in button.dataset ? "state" : "cause";
    chosen[key] = chosen[key] === button.dataset[key] ? "" : button.dataset[key];
    for (const other of document.querySelectorAll(`button[data-${key}]`)) {
      other.setAttribute("aria-pressed", other.dataset[key] === chosen[key]);
    }
    restart();
  };

  // Where the browser refuses the clipboard, the selection is left for Ctrl+C.
  const copy = async (button) => {
    getSelection().selectAllChildren(button.previousElementSibling);
    try {
      await navigator.clipboard.writeText(button.previousElementSibling.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  };

  const toggle = (body) => body.querySelector(".toggle").setAttribute("aria-expanded", body.classList.toggle("open"));

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button === more) {
      limit += 5 * PAGE;
      show();
    } else if (button?.dataset.sort) {
      sort(button);
    } else if (button?.hasAttribute("aria-pressed")) {
      choose(button);
    } else if (button?.matches(".copy")) {
      copy(button);
    } else if (target.closest(".row") && (button || getSelection().isCollapsed)) {
      toggle(target.closest("tbody"));
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    }
  });
  search.addEventListener("input", restart);
  toggle(rows[0].body);
  show();
}
