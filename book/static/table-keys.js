// A table of many links takes one stop of the Tab key, and the arrow keys move within it.
book.ready(() => {
  const MANY = 8;
  const CONTROLS = "a[href], [role=button]";
  const controlsIn = (element) => [...element.querySelectorAll(CONTROLS)].filter((control) => !control.closest("[hidden]"));

  function neighbour(scroller, control, key) {
    const all = controlsIn(scroller);
    if (key === "Home" || key === "End") return all.at(key === "Home" ? 0 : -1);
    const cell = control.closest("th, td");
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const row = controlsIn(cell.parentElement);
      return row[row.indexOf(control) + step];
    }
    const rows = [...new Set(all.map((other) => other.closest("tr")))];
    const row = rows[rows.indexOf(cell.parentElement) + step];
    const distance = (other) => Math.abs(other.closest("th, td").cellIndex - cell.cellIndex);
    return row && controlsIn(row).sort((a, b) => distance(a) - distance(b))[0];
  }

  document.querySelectorAll("article .scroller").forEach((scroller, place) => {
    if (!scroller.matches(".long") && controlsIn(scroller).length < MANY) return;
    const hint = book.make("p", { id: `key-hint-${place}`, className: "key-hint" });
    hint.textContent = "The arrow keys move within the table, and Tab leaves it.";
    scroller.after(hint);
    scroller.classList.add("roving");
    scroller.removeAttribute("tabindex");
    scroller.setAttribute("aria-describedby", hint.id);

    let visited;
    function keepOneStop() {
      const all = controlsIn(scroller);
      const stop = all.includes(visited) ? visited : all[0];
      for (const control of all) control.tabIndex = control === stop ? 0 : -1;
    }
    keepOneStop();
    scroller.addEventListener("rowschange", keepOneStop);
    scroller.addEventListener("focusin", ({ target }) => {
      visited = target;
      keepOneStop();
    });
    // An arrow that leads to no link scrolls, as it does elsewhere.
    scroller.addEventListener("keydown", (event) => {
      const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
      if (!isPlain || !event.target.matches(CONTROLS)) return;
      const next = neighbour(scroller, event.target, event.key);
      if (!next) return;
      event.preventDefault();
      next.focus({ preventScroll: true });
      next.closest("th, td").scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    });
  });

  // The heading row and the column of names stay in view, and must not cover what is focused.
  for (const scroller of document.querySelectorAll("article .scroller")) {
    new ResizeObserver(() => {
      scroller.style.setProperty("--head-height", `${scroller.querySelector("thead")?.offsetHeight ?? 0}px`);
      scroller.style.setProperty("--subject-width", `${scroller.querySelector(".subject")?.offsetWidth ?? 0}px`);
    }).observe(scroller);
  }
});
