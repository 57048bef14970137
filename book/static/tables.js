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
      search: { search: book.recall(filterKey) ?? "" },
      language: { zeroRecords: "No row matches." },
      columns: heads.map((head) => ({ type: head.matches(".number") ? "leading-number" : "html" })),
    });
    const box = make("input", { type: "search", placeholder: "Filter rows", value: grid.search(), autocomplete: "off" });
    box.ariaLabel = `Filter: ${scroller.ariaLabel}`;
    box.oninput = () => grid.search(box.value).draw();
    const count = make("span", { role: "status" });
    const report = () => {
      count.textContent = `${grid.rows({ search: "applied" }).count()} of ${grid.rows().count()} rows`;
      book.remember(filterKey, grid.search());
      book.remember(sortKey, grid.order()[0]?.[1] ? grid.order()[0].slice(0, 2).join("") : "");
    };
    grid.on("draw", report);
    report();
    scroller.before(make("div", { className: "filters" }, box, count));
    if (book.recall(filterKey) || book.recall(sortKey)) scroller.closest("details")?.setAttribute("open", "");
  }

  book.ready(async () => {
    const scrollers = [...document.querySelectorAll(".scroller.long")];
    if (!scrollers.length) return;
    await book.library("datatables.js");
    const module = new Blob([book.dataTables], { type: "text/javascript" });
    const DataTable = (await import(URL.createObjectURL(module))).jQuery.fn.dataTable;
    DataTable.type("leading-number", { order: { pre: leadingNumber } });
    scrollers.forEach((scroller, place) => furnish(DataTable, scroller, place + 1));
    // The rows have left the page and come back, and so the browser has lost its target.
    if (location.hash.startsWith("#row-")) location.replace(location.href);
  });
})();
