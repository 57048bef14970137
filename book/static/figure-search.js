// Ranks figures by a reader's words. srslib/citing/search.py builds the index, and explains the
// two functions that are repeated here.
book.figures = async () => {
  const { rows, headlines, index } = await book.data("figures");
  const spellings = index.spellings.map(([from, to]) => [new RegExp(from, "g"), to.replace(/\\(\d)/g, "$$$1")]);
  const all = index.entries.map(([id, terms, others, handicap], place) => {
    const [title, text, origin, caveats, measuredOn, retired, shard] = rows[place];
    return { id, terms, others, handicap, title, text, origin, caveats, measuredOn, retired, shard };
  });
  const byId = new Map(all.map((figure) => [figure.id, figure]));
  const withOtherEnd = ({ id }) => (index.ranges[id] ?? [id]).map((end) => byId.get(end));

  const starting = (word, terms) =>
    terms.find((term) => term === word || (/^[a-z]{3,}$/.test(word) && term.startsWith(word)));

  function distance(wanted, sides, { terms, others, handicap }) {
    let [missed, cost] = [0, handicap];
    const unasked = new Set(terms);
    for (const word of wanted) {
      const term = terms.includes(word) ? word : starting(word, terms);
      unasked.delete(term);
      if (term) cost += term === word ? 0 : Math.floor(index.unasked[term] / 4);
      else if (others.includes(word)) cost += index.loose;
      else missed += 1;
    }
    const cut = terms.indexOf("vs");
    const half = (after) => (after ? terms.slice(cut) : terms.slice(0, cut));
    missed += cut >= 0 && sides.some(([name, after]) => starting(name, half(!after)) && !starting(name, half(after)));
    for (const term of unasked) cost += index.unasked[term];
    return [missed, cost];
  }

  function search(question) {
    const whole = question.trim().toLowerCase().replace(/\s+/g, " ");
    if (!whole) return { figures: [...new Set([...headlines.map((id) => byId.get(id)), ...all])], partial: false };
    if (byId.has(whole)) return { figures: [byId.get(whole)], partial: false };
    const spelt = spellings.reduce((text, [from, to]) => text.replace(from, to), whole);
    const words = spelt.match(new RegExp(index.word, "g")) ?? [];
    const cut = words.indexOf("vs");
    const named = words.map((word, i) => [word, cut >= 0 && i > cut]).filter(([word]) => index.names.includes(word));
    const [wanted, sides] = [[...new Set(words)], cut >= 0 ? named : named.slice(0, 1)];
    const near = all
      .map((figure) => [...distance(wanted, sides, figure), figure])
      .filter(([missed]) => missed < wanted.length)
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const partial = near[0]?.[0] > 0;
    const figures = near.filter(([missed]) => partial || !missed).flatMap(([, , figure]) => withOtherEnd(figure));
    return { figures: [...new Set(figures)], partial };
  }

  function ranked(question) {
    const { figures, partial } = search(question);
    return partial ? [] : figures;
  }
  return { all, search, ranked, withOtherEnd };
};
