// A control's value lives in the address, so that a view can be sent, reloaded and returned to.
(() => {
  const { make } = book;
  book.recall = (name) => new URLSearchParams(location.search).get(name);

  // `view` is the element at which the changed address opens.
  book.remember = (name, value, usual = "", view = null) => {
    if (String(value) === (book.recall(name) ?? String(usual))) return;
    const address = new URL(location);
    if (String(value) === String(usual)) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
    if (view) address.hash = view.id;
    dispatchEvent(new Event("beforeaddress"));
    history.replaceState(history.state, "", address);
  };

  // A link to a view, whose controls have these names. A click copies it too.
  const chosenViews = [];
  book.offerView = (view, names) => {
    if (names.some((name) => book.recall(name) !== null)) chosenViews.push(view);
    const label = "Link to this view";
    const link = make("a", { href: `#${view.id}`, className: "view-link", ariaLive: "polite" }, label);
    link.onclick = async () => {
      link.textContent = await Promise.resolve()
        .then(() => navigator.clipboard.writeText(link.href))
        .then(() => "Link copied", () => "The link is in the address bar");
      setTimeout(() => (link.textContent = label), 2000);
    };
    return link;
  };

  // Charts, tables and formulas are drawn after the browser has gone to the address's place, and
  // move it. So go there again, unless the reader has moved, or is back where they left off.
  let mayScroll = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (mayScroll = false), { capture: true, passive: true });
  }
  const linkedElement = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));
  book.arrive = () => {
    const place = location.hash ? linkedElement() : chosenViews[0];
    if (mayScroll && !place?.closest("#figure-list")) place?.scrollIntoView({ behavior: "instant" });
  };
  addEventListener("load", () => window.MathJax?.startup?.promise?.then(book.arrive));
})();
