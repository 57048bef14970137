// A page's code: the cell that a citation links to, and the notebook as a download.
book.ready(() => {
  // A cited cell often only names a number that a step computed: one that it mentions, or else the last.
  function wayToStep(cell) {
    const stepIn = (other) => other.querySelector(".cell_input")?.textContent.match(/@chapter\.step\s+def (\w+)/)?.[1];
    const cells = [...document.querySelectorAll("div.cell")];
    const steps = cells.slice(0, cells.indexOf(cell)).filter(stepIn);
    const words = cell.querySelector(".cell_input")?.textContent.split(/\W+/) ?? [];
    const used = steps.filter((step) => words.includes(stepIn(step)));
    const shown = used.length ? used : steps.slice(-1);
    if (stepIn(cell) || !shown.length) return "";
    const link = (step) => book.make("a", { href: `#${step.previousElementSibling.querySelector("[id^=cell-]").id}` }, stepIn(step));
    const lead = used.length ? "This cell uses the table of a step above:" : "The nearest step above:";
    return book.make("p", { className: "to-step" }, `↑ ${lead} `, ...shown.flatMap((step, i) => [i ? ", " : "", link(step)]));
  }

  function markLinkedCell() {
    document.querySelector(".to-step")?.remove();
    document.querySelector(".cell.linked")?.classList.remove("linked");
    const anchor = location.hash.startsWith("#cell-") && document.getElementById(location.hash.slice(1));
    const cell = anchor && (anchor.closest("p") ?? anchor).nextElementSibling;
    if (!cell) return;
    cell.classList.add("linked");
    cell.prepend(wayToStep(cell));
    cell.querySelector("details.hide")?.setAttribute("open", "");
    anchor.scrollIntoView({ behavior: "instant" });
  }
  addEventListener("hashchange", markLinkedCell);
  markLinkedCell();

  // An edition keeps one copy of the records that its notebooks carry: see srslib/site/downloads.py.
  const link = document.querySelector("a[data-assembled]");
  link?.addEventListener("click", async (event) => {
    event.preventDefault();
    try {
      const { notebooks, carried } = await book.data("notebooks");
      const download = link.pathname.split("/").pop();
      const text = notebooks[download].replace(/\b([0-9a-f]{20}):/g, (start, digest) => start + (carried[digest] ?? ""));
      const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
      book.make("a", { href, download }).click();
    } catch (error) {
      link.parentElement.after(book.failure("The notebook cannot be put together", error));
    }
  });
});
