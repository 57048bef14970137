// Filters the ledger's claims by verdict, by source and by their words.
book.ready(() => {
  const { make } = book;
  const bar = document.getElementById("claim-filters");
  if (!bar) return;
  const claims = [...document.querySelectorAll("div.claim")];

  function menu(name, label) {
    const values = [...new Set(claims.map((claim) => claim.dataset[name]))];
    const options = values.map((value) => make("option", { value }, value));
    return make("select", { name, ariaLabel: label }, make("option", { value: "" }, `Any ${name}`), ...options);
  }
  const words = make("input", { type: "search", name: "words", placeholder: "Words", ariaLabel: "Words" });
  const [verdict, source] = [menu("verdict", "Verdict"), menu("source", "Source")];
  const count = make("span", { role: "status" });

  function filter() {
    const wanted = words.value.toLowerCase().split(/\s+/);
    for (const claim of claims) {
      const text = claim.textContent.toLowerCase();
      const chosen = [verdict, source].every(({ name, value }) => !value || claim.dataset[name] === value);
      claim.hidden = !(chosen && wanted.every((word) => text.includes(word)));
    }
    for (const section of new Set(claims.map((claim) => claim.closest("section")))) {
      section.hidden = !section.querySelector("div.claim:not([hidden])");
    }
    count.textContent = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length} claims`;
    for (const { name, value } of [verdict, source, words]) book.remember(name, value);
  }
  for (const control of [verdict, source, words]) {
    Object.assign(control, { value: book.recall(control.name) ?? "", autocomplete: "off", oninput: filter });
  }
  bar.append(verdict, source, words, count);
  filter();
});
