// A page's code: the cell that a citation links to, and the notebook as a download.
book.ready(() => {
  function markLinkedCell() {
    document.querySelector(".cell.linked")?.classList.remove("linked");
    const anchor = location.hash.startsWith("#cell-") && document.getElementById(location.hash.slice(1));
    const cell = anchor && (anchor.closest("p") ?? anchor).nextElementSibling;
    if (!cell) return;
    cell.classList.add("linked");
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
