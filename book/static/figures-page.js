// Makes the list of figures searchable, and opens a figure's citation in place.
(() => {
  const { make } = book;
  const STEP = 20;

  function copyable(label, text) {
    const block = make("pre", {}, text);
    const button = make("button", { type: "button" }, `Copy ${label}`);
    button.onclick = async () => {
      getSelection().selectAllChildren(block);
      try {
        await navigator.clipboard.writeText(text);
        button.textContent = "Copied";
      } catch {
        button.textContent = "Selected: now copy it";
      }
      setTimeout(() => (button.textContent = `Copy ${label}`), 2000);
    };
    return [block, button];
  }

  function entry({ id, title, text, origin, caveats, shard }) {
    const marks = [origin, ...(caveats.length ? ["has a caveat"] : [])];
    const summary = make(
      "summary", {},
      make("b", {}, text), " ", title,
      ...marks.flatMap((mark, i) => [" ", make("span", { className: i ? "verdict mixed" : "verdict" }, mark)]),
      make("code", {}, id),
    );
    const citation = make("div");
    const details = make("details", {}, summary, citation);
    details.ontoggle = async () => {
      if (!details.open || citation.querySelector("pre")) return;
      try {
        const [plain, bibtex] = (await book.data(`citations-${shard}`))[id];
        const link = make("a", { href: `figures.html#${id}` }, "Permanent link");
        citation.replaceChildren(...copyable("text", plain), ...copyable("BibTeX", bibtex), link);
      } catch (error) {
        citation.replaceChildren(book.failure("The citation is not there", error));
      }
    };
    return make("li", { id }, details);
  }

  book.ready(async () => {
    const list = document.getElementById("figure-list");
    if (!list) return;
    list.hidden = true;
    let figures;
    try {
      figures = await book.figures();
    } catch (error) {
      list.before(book.failure("The figures cannot be searched, so here is the bare list", error));
      return (list.hidden = false);
    }
    const box = make("input", {
      type: "search", id: "figure-search", ariaLabel: "Search the figures", autocomplete: "off",
      placeholder: "Search, as in: SM-2 log loss",
    });
    const status = make("p", { role: "status" });
    const more = make("button", { type: "button", id: "more-figures" }, "Show more");
    list.before(box, status);
    list.after(more);
    Object.assign(list, { className: "searchable", hidden: false });

    function show(matches, note = "") {
      list.replaceChildren();
      more.onclick = () => {
        list.append(...matches.slice(list.children.length, list.children.length + STEP).map(entry));
        const [shown, total] = [list.children.length, matches.length];
        more.hidden = shown === total;
        const found = total ? `${shown} of ${total.toLocaleString("en")}, the closest first.` : "";
        status.textContent = note || found || "No figure matches. Try fewer words.";
      };
      more.onclick();
    }
    box.oninput = () => {
      // Or a reload would open the figure that the reader came by.
      history.replaceState(null, "", location.pathname + location.search);
      book.remember("words", box.value);
      show(figures.ranked(box.value));
    };
    function follow() {
      const id = location.hash.slice(1);
      const figure = figures.all.find((candidate) => candidate.id === id);
      box.value = figure ? id : (book.recall("words") ?? "");
      if (!figure) return show(figures.ranked(box.value), id.includes(".") ? `This commit has no figure ${id}.` : "");
      show([figure], "The figure that you followed. Change the words above to find others.");
      list.querySelector("details").open = true;
      box.scrollIntoView({ block: "center" });
    }
    addEventListener("hashchange", follow);
    follow();
  });
})();
