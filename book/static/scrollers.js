// Says what a table, a formula or a block of code has out of view, and lets the keyboard reach it.
book.ready(() => {
  const BOXES = ".scroller, .pst-scrollable-table-container, .output, div.math, pre";
  const more = (count, thing) => `${count} more ${thing}${count === 1 ? "" : "s"}`;

  function outOfView(box) {
    const frame = box.getBoundingClientRect();
    const beyond = (parts, edge) =>
      [...box.querySelectorAll(parts)].filter((part) => part.getBoundingClientRect()[edge] > frame[edge] + 2).length;
    const [columns, rows] = [beyond("thead tr:last-child > *", "right"), beyond("tbody tr", "bottom")];
    const ways = [];
    if (box.scrollLeft > 2) ways.push("←");
    if (box.scrollTop > 2) ways.push("↑");
    if (box.scrollHeight - box.scrollTop > box.clientHeight + 2 && rows) ways.push(`${more(rows, "row")} ↓`);
    if (box.scrollWidth - box.scrollLeft > box.clientWidth + 2) ways.push(columns ? `${more(columns, "column")} →` : "→");
    return ways;
  }

  for (const box of document.querySelectorAll(`article :is(${BOXES})`)) {
    const sign = book.make("p", { className: "out-of-view", ariaHidden: "true" });
    function update() {
      const ways = getComputedStyle(box).overflowX === "visible" ? [] : outOfView(box);
      sign.textContent = `Scroll ${ways.join(" ")}`;
      // Above a table, where it is seen before the rows are.
      if (!ways.length) sign.remove();
      else if (!sign.isConnected) box[box.querySelector("table") ? "before" : "after"](sign);
      if (ways.length && !box.matches(".roving")) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
    const sizes = new ResizeObserver(() => requestAnimationFrame(update));
    for (const element of [box, ...box.querySelectorAll("table")]) sizes.observe(element);
    for (const type of ["scroll", "rowschange"]) box.addEventListener(type, update);
    // A formula is drawn late, and a chart takes its new width after its box has.
    if (box.matches(".math, :has(.chart)")) {
      new MutationObserver(() => requestAnimationFrame(update)).observe(box, { childList: true, subtree: true, attributeFilter: ["viewBox"] });
    }
  }
});
