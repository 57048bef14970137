// Adds to Sphinx's search: a ranking by how often a page says the words, excerpts, and figures.
// srslib/site/search.py writes `passages`, a list of [anchor, text] for each page.
book.ready(async () => {
  const { make } = book;
  const results = document.getElementById("search-results");
  const question = book.recall("q");
  if (!results || !window.passages || !question) return;
  const words = splitQuery(question.toLowerCase()).filter((word) => !stopwords.includes(word));
  // Whole words and their endings, so that SM-2 is not found in SM-20.
  const patterns = words.map((word) => new RegExp(`(?<![\\w.-])${word.replaceAll(".", "\\.")}(?!\\d)`, "gi"));
  const hits = (text) => patterns.map((pattern) => text.match(pattern)?.length ?? 0);
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

  // The passage with most of the words. Of equals, the first that is a sentence and not a heading.
  function bestPassage(page) {
    const worth = ([, text]) => 2 * hits(text).filter(Boolean).length + /[.?]$/.test(text) * (text.length > 50);
    return (passages[page] ?? []).reduce((best, next) => (worth(next) > worth(best) ? next : best), ["", ""]);
  }

  Scorer.score = ([page, , , , score]) => {
    const text = (passages[page] ?? []).map(([, passage]) => passage).join(" ");
    // Sphinx gives a word in a title 15, and a term of the glossary 100.
    return Math.min(score, 20) + 10 * Math.log1p(Math.min(...hits(text), 50)) + sum(hits(bestPassage(page)[1]).map(Math.sign));
  };

  function excerpt(text) {
    const first = Math.min(...patterns.map((pattern) => text.search(pattern)).filter((at) => at >= 0));
    const start = first > 90 ? text.lastIndexOf(" ", first - 90) + 1 : 0;
    const end = `${text} `.indexOf(" ", Math.min(start + 260, text.length));
    const part = `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
    const pieces = part.split(new RegExp(`(${patterns.map((pattern) => pattern.source).join("|")})`, "i"));
    return make("p", { className: "context" }, ...pieces.map((piece, i) => (i % 2 ? make("mark", {}, piece) : piece)));
  }

  function addExcerpts() {
    for (const item of results.querySelectorAll("ul.search > li:not(.read)")) {
      item.className = "read";
      const link = item.querySelector("a");
      const [anchor, text] = bestPassage(link.getAttribute("href").replace(/\.html.*/, ""));
      if (link.hash || !sum(hits(text))) continue;
      link.hash = anchor;
      item.append(excerpt(text));
    }
  }
  new MutationObserver(addExcerpts).observe(results, { childList: true, subtree: true });

  const matches = (await book.figures()).ranked(question);
  if (!matches.length) return;
  const item = ({ id, text, title }) =>
    make("li", {}, make("a", { href: `book/figures.html#${id}` }, make("b", {}, text), " ", title));
  const href = `book/figures.html?${new URLSearchParams({ words: question })}`;
  const all = matches[3] ? [make("p", {}, make("a", { href }, `All ${matches.length.toLocaleString("en")} figures`))] : [];
  results.before(make("div", { id: "figure-results" }, make("h2", {}, "Figures"), make("ul", {}, ...matches.slice(0, 3).map(item)), ...all));
});
