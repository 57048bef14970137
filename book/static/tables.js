// Lets a reader sort and filter a long table, with DataTables, and link to one of its rows.
(() => {
  const { make } = book;

  // A cell's first number, as in "0.722±0.017", "−0.4%" or "9,999".
  function leadingNumber(markup) {
    const text = markup.replace(/<[^>]*>/g, " ").replaceAll("−", "-").replaceAll(",", "");
    return Number(text.match(/-?\d*\.?\d+(e[-+]?\d+)?/)?.[0] ?? Infinity);
  }

  function furnish(DataTable, scroller, number) {
    const table = scroller.querySelector("table");
    const [filterKey, sortKey] = [`filter${number}`, `sort${number}`];
    const heads = [...table.tHead.rows[0].cells];
    const texts = [...table.tBodies[0].rows].map(book.textOf);
    for (const row of table.tBodies[0].rows) {
      const link = make("a", { href: `#${row.id}`, className: "row-link", ariaLabel: "Link to this row" });
      row.querySelector(".subject").prepend(link);
    }
    const [, column, direction] = book.recall(sortKey)?.match(/^(\d+)(asc|desc)$/) ?? [];
    const grid = new DataTable(table, {
      paging: false,
      autoWidth: false,
      layout: { topStart: null, topEnd: null, bottomStart: null, bottomEnd: null },
      order: heads[column] ? [[Number(column), direction]] : [],
      orderMulti: false,
      language: { zeroRecords: "No row matches." },
      columns: heads.map((head) => ({ type: head.matches(".number") ? "leading-number" : "html" })),
    });
    const box = make("input", { type: "search", placeholder: "Filter rows", autocomplete: "off" });
    Object.assign(box, { ariaLabel: `Filter: ${scroller.ariaLabel}`, value: book.recall(filterKey) ?? "" });
    box.oninput = () => {
      const says = book.filterBy(box.value);
      grid.search((_, cells, row) => says(texts[row])).draw();
    };
    const count = make("span", { role: "status" });
    const bar = make("div", { id: `table-${number}`, className: "filters" }, box, count);
    bar.append(book.offerView(bar, [filterKey, sortKey]));
    const sign = scroller.previousElementSibling;
    (sign?.matches(".out-of-view") ? sign : scroller).before(bar);
    grid.on("draw", () => {
      count.textContent = `${grid.rows({ search: "applied" }).count()} of ${texts.length} rows`;
      book.remember(filterKey, box.value, "", bar);
      book.remember(sortKey, grid.order()[0]?.[1] ? grid.order()[0].slice(0, 2).join("") : "", "", bar);
      scroller.dispatchEvent(new Event("rowschange"));
    });
    box.oninput();
    // DataTables calls these buttons, and listens for Enter alone.
    table.tHead.onkeydown = (event) => {
      if (event.key !== " " || event.target.role !== "button") return;
      event.preventDefault();
      event.target.click();
    };
    if (book.recall(filterKey) || book.recall(sortKey)) scroller.closest("details")?.setAttribute("open", "");
  }

  book.ready(async () => {
    const scrollers = [...document.querySelectorAll(".scroller.long")].filter((scroller) => !book.isLedger(scroller));
    if (!scrollers.length) return;
    await book.library("datatables.js");
    const module = new Blob([book.dataTables], { type: "text/javascript" });
    const DataTable = (await import(URL.createObjectURL(module))).jQuery.fn.dataTable;
    DataTable.type("leading-number", { order: { pre: leadingNumber } });
    scrollers.forEach((scroller, place) => furnish(DataTable, scroller, place + 1));
    // The rows have left the page and come back, and so the browser has lost its target.
    if (location.hash.startsWith("#row-")) location.replace(location.href);
    book.arrive();
  });
})();
