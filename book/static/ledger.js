// Filters the ledger's claims, and their lines in its table, by verdict, by source and by words.
(() => {
  const { make } = book;
  const claimOf = (row) =>
    [...row.querySelectorAll('a[href*="#"]')]
      .map((link) => document.getElementById(link.hash.slice(1)))
      .find((element) => element?.matches("div.claim"));
  const linesIn = (element) => [...element.querySelectorAll("tbody tr")].filter(claimOf);
  book.isLedger = (scroller) => linesIn(scroller).length > 0;

  book.ready(() => {
    const bar = document.getElementById("claim-filters");
    if (!bar) return;
    const claims = [...document.querySelectorAll("div.claim")];
    const lines = linesIn(document);
    const scrollers = new Set(lines.map((line) => line.closest(".scroller")).filter(Boolean));
    for (const scroller of scrollers) scroller.classList.remove("long"); // it shows whole
    const textOf = (claim) => [claim, ...lines.filter((line) => claimOf(line) === claim)].map(book.textOf).join(" ");
    const texts = new Map(claims.map((claim) => [claim, textOf(claim)]));

    function menu(name, label) {
      const values = [...new Set(claims.map((claim) => claim.dataset[name]))];
      const options = values.map((value) => make("option", { value }, value));
      return make("select", { name, ariaLabel: label }, make("option", { value: "" }, `Any ${name}`), ...options);
    }
    const words = make("input", { type: "search", name: "words", placeholder: "Words", ariaLabel: "Words" });
    const [verdict, source] = [menu("verdict", "Verdict"), menu("source", "Source")];
    const count = make("span", { role: "status" });

    function filter() {
      const says = book.filterBy(words.value);
      for (const claim of claims) {
        const chosen = [verdict, source].every(({ name, value }) => !value || claim.dataset[name] === value);
        claim.hidden = !(chosen && says(texts.get(claim)));
      }
      for (const line of lines) line.hidden = claimOf(line).hidden;
      for (const scroller of scrollers) scroller.dispatchEvent(new Event("rowschange"));
      for (const section of new Set(claims.map((claim) => claim.closest("section")))) {
        section.hidden = !section.querySelector("div.claim:not([hidden]), #claim-filters");
      }
      count.textContent = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length} claims`;
      for (const { name, value } of [verdict, source, words]) book.remember(name, value, "", bar);
    }
    for (const control of [verdict, source, words]) {
      Object.assign(control, { value: book.recall(control.name) ?? "", autocomplete: "off", oninput: filter });
    }
    bar.append(verdict, source, words, count, book.offerView(bar, ["verdict", "source", "words"]));
    filter();
    book.arrive();
  });
})();
