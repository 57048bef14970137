// The site's search. It ranks the sections that srslib/site/search.py lists, and shows figures too.
// The stemmer and the stop words are Sphinx's.
(() => {
  const { make } = book;
  const QUESTION_WORDS = ["what", "which", "why", "how", "where", "who", "do", "does", "did", "i", "my", "s"];
  const [PER_PAGE, MOST] = [2, 20];
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

  const stems = new Map();
  const stem = (key) => stems.get(key) ?? stems.set(key, new Stemmer().stemWord(key)).get(key);
  const meaningful = (keys) => keys.filter((key) => !stopwords.includes(key) && !QUESTION_WORDS.includes(key));
  const stemsOf = (text) => meaningful(book.words(text).map(({ key }) => key)).map(stem);
  // "FSRS" finds every version.
  const answers = (key, word) => key === word || stem(key.replace(/^(sm|fsrs)v?\d.*/, "$1")) === word;
  const countIn = (keys, word) => keys.filter((key) => answers(key, word)).length;

  // A glossary's entry for the very words comes first. Then a section with more of the words, and
  // then BM25, to which a heading, a page's title and the words standing together each add.
  function ranked(sections, wanted, question) {
    for (const section of sections) {
      section.passages = section.passages.map(([anchor, text, caveats]) => ({ anchor, text, caveats, keys: stemsOf(text) }));
      section.keys = section.passages.flatMap(({ keys }) => keys);
      section.counts = wanted.map((word) => countIn(section.keys, word));
    }
    const usualLength = sum(sections.map(({ keys }) => keys.length)) / sections.length;
    const rarity = wanted.map((_, i) => Math.log(1 + sections.length / (1 + sections.filter(({ counts }) => counts[i]).length)));
    const worth = (keys) => sum(wanted.map((word, i) => rarity[i] * Math.sign(countIn(keys, word))));
    const together = (keys) => wanted.length > 1 && keys.some((_, at) => wanted.every((word, i) => answers(keys[at + i] ?? "", word)));

    const scored = sections.map((section) => {
      const [heading, title] = [section.heading, section.title].map(stemsOf);
      // The library's names are plain words too, and few who type those mean a function.
      const isOfLibrary = /^book\/(api|toolkit)$/.test(section.page) && !/\w[._][a-z]/i.test(question);
      // The ledger repeats the chapters in short.
      const isAside = isOfLibrary || section.page === "book/claims";
      const damping = 1.2 * (0.5 + (0.5 * section.keys.length) / usualLength);
      const passageWorth = ({ keys, text }) => worth(keys) * (1 + together(keys) / 2) + /[.?]$/.test(text) / 2;
      const best = section.passages.reduce((a, b) => (passageWorth(b) > passageWorth(a) ? b : a));
      const body = sum(section.counts.map((count, i) => (rarity[i] * 2.2 * count) / (count + damping)));
      return {
        ...section,
        best,
        defines: section.terms.some((term) => String(stemsOf(term)) === String(wanted)),
        words: wanted.filter((word, i) => section.counts[i] || countIn([...heading, ...title], word)).length,
        score: (body + worth(heading) + worth(title) + passageWorth(best) / 2) * (isAside ? 0.5 : 1),
      };
    });
    return scored.filter(({ words }) => words).sort((a, b) => b.defines - a.defines || b.words - a.words || b.score - a.score);
  }

  function excerpt(text, wanted) {
    const hits = book.words(text).filter(({ key }) => wanted.some((word) => answers(stem(key), word)));
    const start = hits[0]?.start > 120 ? text.lastIndexOf(" ", hits[0].start - 90) + 1 : 0;
    const end = `${text} `.indexOf(" ", Math.min(start + 280, text.length));
    const pieces = [start ? "…" : ""];
    let at = start;
    for (const hit of hits.filter((hit) => hit.end <= end)) {
      pieces.push(text.slice(at, hit.start), make("mark", {}, text.slice(hit.start, hit.end)));
      at = hit.end;
    }
    return make("p", { className: "context" }, ...pieces, text.slice(at, end), end < text.length ? "…" : "");
  }

  function result({ page, title, heading, anchor, best, defines, passages }, wanted) {
    const passage = defines ? passages[0] : best;
    const name = heading === title ? title : `${title} › ${heading}`;
    const context = excerpt(passage.text, wanted);
    const caveats = passage.caveats.filter(([number]) => context.textContent.includes(number));
    const numbersOf = (caveat) => caveats.filter(([, other]) => other === caveat).map(([number]) => number);
    const note = (caveat) => make("p", { className: "caveat" }, `On ${numbersOf(caveat).join(", ")}: ${caveat}`);
    return make(
      "li", {},
      make("a", { href: `${page}.html#${passage.anchor ?? anchor}` }, name),
      context,
      ...[...new Set(caveats.map(([, caveat]) => caveat))].map(note),
    );
  }

  async function showSections(results, question) {
    const typed = book.typedWords(question);
    const wanted = [...new Set(meaningful(typed).map(stem))];
    const matches = ranked(await book.data("sections"), wanted, question);
    const isWhole = matches[0]?.words === wanted.length;
    const shown = matches
      .filter(({ words }) => words === matches[0].words)
      .filter(({ page }, at, all) => all.slice(0, at).filter((other) => other.page === page).length < PER_PAGE)
      .slice(0, MOST);
    const status = isWhole ? "The closest first." : shown.length ? "No section has all of these words. These have some." : "No page has these words.";
    results.append(
      make("h2", {}, "Pages"),
      make("p", { role: "status" }, status),
      make("ul", { className: "search" }, ...shown.map((section) => result(section, wanted))),
    );
    return shown[0];
  }

  async function figuresFor(question) {
    const { ranked, withOtherEnd } = await book.figures();
    const matches = ranked(question);
    if (!matches.length) return "";
    const item = ({ id, text, title, measuredOn, caveats }) =>
      make(
        "li", {},
        make("a", { href: `book/figures.html#${id}` }, make("b", {}, text), " ", title),
        measuredOn ? make("small", {}, `${measuredOn}.`) : "",
        ...caveats.map((caveat) => make("small", {}, caveat)),
      );
    const href = `book/figures.html?${new URLSearchParams({ words: question })}`;
    const first = [...new Set(matches.slice(0, 3).flatMap(withOtherEnd))];
    const all = matches[first.length] ? [make("p", {}, make("a", { href }, `All ${matches.length.toLocaleString("en")} figures`))] : [];
    return make("div", { id: "figure-results" }, make("h2", {}, "Figures"), make("ul", {}, ...first.map(item)), ...all);
  }

  // This runs before Sphinx's own search starts, and takes its place.
  book.ready(() => {
    const results = document.getElementById("search-results");
    if (!results) return;
    Search.performSearch = async (question) => {
      try {
        const [first, figures] = await Promise.all([showSections(results, question), figuresFor(question)]);
        // One who asks what a term means gets that before any number.
        results[first?.defines ? "after" : "before"](figures);
      } catch (error) {
        results.append(book.failure("The book cannot be searched", error));
      }
    };
  });
})();
