// Makes the list of figures searchable, and opens a figure's citation in place.
(() => {
  const { make } = book;
  const STEP = 20;
  const [LEAD, ROOT] = ["CLICKEDFORM", "SITEROOT/"]; // as in srslib/site/exports.py
  const FORMATS = { text: "text", markdown: "Markdown", bibtex: "BibTeX" };
  const IN_LATEX = { "%": "\\%", "−": "\\ensuremath{-}", "±": "\\ensuremath{\\pm}" };

  // Anyone can write an address, so the form that it gives is used only if it is this figure's.
  function checked(form, { value, margin, count }) {
    const [, number, percent, plusMinus] = form.match(/^([-−+]?\d[\d,.]*(?:e[-+]?\d+)?)(%?)(?: ?± ?([\d.]+)%?)?$/) ?? [];
    function rounds(digits, exact) {
      const [, decimals = "", power = 0] = digits.match(/(?:\.(\d+))?(?:e(.+))?$/);
      const error = Math.abs(digits.replaceAll(",", "").replace("−", "-") - exact * (percent ? 100 : 1));
      return error <= 0.5001 * 10 ** (power - decimals.length);
    }
    const counted = count?.map((whole) => whole.toLocaleString("en"));
    if (counted && [counted[0], counted.join(" of ")].includes(form)) return counted.join(" of ");
    if (!number || (plusMinus && (margin === null || !rounds(plusMinus, margin)))) return "";
    return rounds(number, count && percent ? count[0] / count[1] : value) ? form : "";
  }

  // On the web, a citation's links start with the site's address. From disk it is as `cite` prints it.
  function placed(citation, format) {
    if (!/^https?:$/.test(book.root.protocol)) {
      const ownAddress = new RegExp(` ${ROOT}book/figures\\S*$|  url = .*\n`);
      return citation.replace(ownAddress, "").replaceAll(ROOT, "");
    }
    const encoded = (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
    const root = book.root.origin + book.root.pathname.replace(/[^\w/.%-]/g, encoded);
    const inText = format === "bibtex" ? root.replace(/[_%]/g, "\\$&") : root;
    return citation.replace(`url = {${ROOT}`, `url = {${root}`).replaceAll(ROOT, inText);
  }

  function copyable(label, text) {
    const block = make("pre", {}, text);
    const button = make("button", { type: "button", ariaLive: "polite" }, `Copy ${label}`);
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(text);
        button.textContent = "Copied";
      } catch {
        getSelection().selectAllChildren(block);
        button.textContent = "Selected: now copy it";
      }
      setTimeout(() => (button.textContent = `Copy ${label}`), 2000);
    };
    return [block, button];
  }

  function citationOf(id, data, clicked) {
    const lead = clicked && `${clicked}, or `;
    const leads = { text: lead, markdown: lead, bibtex: lead.replace(/[%−±]/g, (sign) => IN_LATEX[sign]) };
    const links = [
      ["Permanent link", `figures.html#${id}`],
      ["The code that made it", data.cell && new URL(data.cell, book.root)],
      ["The figure that replaces it", data.heir && `figures.html#${data.heir}`],
    ];
    return [
      ...Object.entries(FORMATS).flatMap(([name, label]) => copyable(label, placed(data[name], name).replace(LEAD, leads[name]))),
      make("p", {}, ...links.filter(([, href]) => href).map(([words, href]) => make("a", { href }, words))),
    ];
  }

  function entry({ id, title, text, origin, caveats, measuredOn, retired, shard }, form = "") {
    const marks = [origin, caveats.length && "has a caveat", retired && "retired"].filter(Boolean);
    const number = make("b", {}, text);
    const summary = make(
      "summary", {},
      number, " ", title,
      ...marks.flatMap((mark, i) => [" ", make("span", { className: i ? "verdict mixed" : "verdict" }, mark)]),
      make("span", { className: "measured-on" }, measuredOn),
      make("code", {}, id),
    );
    const citation = make("div");
    const details = make("details", {}, summary, citation);
    details.ontoggle = async () => {
      if (!details.open || citation.querySelector("pre")) return;
      try {
        const data = (await book.data(`citations-${shard}`))[id];
        const clicked = form === text ? "" : checked(form, data);
        if (clicked) number.textContent = `${clicked} (${text})`;
        citation.replaceChildren(...citationOf(id, data, clicked));
      } catch (error) {
        citation.replaceChildren(book.failure("The citation is not there", error));
      }
    };
    return make("li", { id }, details);
  }

  // Escape closes the citation that has the focus, or else the one that is open.
  function closeCitation(list, event) {
    const focused = event.target.closest("#figure-list details[open]");
    const open = focused ?? list.querySelector("details[open]");
    if (event.key !== "Escape" || !open) return;
    event.preventDefault(); // or the search box would be emptied too
    open.open = false;
    if (focused) open.querySelector("summary").focus();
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
    const box = make("input", { type: "search", id: "figure-search", autocomplete: "off", placeholder: "SM-2 log loss" });
    const status = make("p", { role: "status" });
    const more = make("button", { type: "button", id: "more-figures" }, "Show more");
    list.before(make("label", { htmlFor: box.id }, "Search the figures"), box, status);
    list.after(more);
    Object.assign(list, { className: "searchable", hidden: false });
    document.addEventListener("keydown", (event) => closeCitation(list, event));

    function show({ figures: matches, partial }, note = "", form = "") {
      function extend() {
        const added = matches.slice(list.children.length).slice(0, STEP).map((figure) => entry(figure, form));
        list.append(...added);
        more.hidden = list.children.length === matches.length;
        const order = box.value.trim() ? "the closest" : "the book's main findings";
        const count = `${list.children.length} of ${matches.length.toLocaleString("en")}, ${order} first.`;
        const outcome = partial ? "No figure matches every word. These are the nearest, each a partial match." : count;
        status.textContent = note || (matches.length ? outcome : "No figure matches. Try other words.");
        return added[0];
      }
      list.replaceChildren();
      extend();
      more.onclick = () => extend().querySelector("summary").focus();
    }
    box.oninput = () => {
      // Or a reload would open the figure that the reader came by.
      history.replaceState(null, "", location.pathname + location.search);
      book.remember("as", "");
      book.remember("words", box.value);
      show(figures.search(box.value));
    };
    function follow() {
      const id = location.hash.slice(1);
      const figure = figures.all.find((candidate) => candidate.id === id);
      box.value = figure ? id : (book.recall("words") ?? "");
      if (!figure) return show(figures.search(box.value), id.includes(".") ? `This commit has no figure ${id}.` : "");
      const otherEnd = figures.withOtherEnd(figure).filter((end) => end !== figure);
      const note = `The figure that you followed${otherEnd[0] ? ", and the other end of its range" : ""}.`;
      show({ figures: [figure, ...otherEnd] }, `${note} Change the words above to find others.`, book.recall("as") ?? "");
      list.querySelector("details").open = true;
      list.querySelector("summary").focus({ preventScroll: true });
      box.scrollIntoView({ block: "center" });
    }
    addEventListener("hashchange", follow);
    follow();
  });
})();
