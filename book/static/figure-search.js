// Ranks figures by a reader's words. It follows srslib/citing/search.py, and takes its word lists.
book.figures = async () => {
  const { figures: rows, language } = await book.data("figures");
  const spellings = language.spellings.map(([from, to]) => [new RegExp(from, "g"), to.replace("\\1", "$1")]);

  function terms(text) {
    const spelt = spellings.reduce((words, [from, to]) => words.replace(from, to), text.toLowerCase());
    return (spelt.match(new RegExp(language.word, "g")) ?? []).filter((word) => !language.fillers.includes(word));
  }
  const names = (word, term) => word === term || word === term.replace(/[\d.]+$/, "");

  function roundsTo(shown, word) {
    const [ours, theirs] = [shown, word].map((text) => text.replace(/[−+,]/g, "").match(/^(\d+\.?(\d*))(%?)$/));
    if (!ours || !theirs || (theirs[3] && !ours[3])) return false;
    return Math.abs(ours[1] - theirs[1]) <= 0.5001 * 10 ** -theirs[2].length && (theirs[2] || theirs[3] || !ours[2]);
  }

  function distance(wanted, figure) {
    const title = (figure.titleTerms ??= terms(figure.title));
    const others = (figure.otherTerms ??= [...terms(figure.id), figure.origin]);
    const places = [];
    let loose = 0;
    for (const word of wanted) {
      const place = title.findIndex((term) => names(word, term));
      if (place >= 0) places.push(place);
      else if (!roundsTo(figure.text, word)) {
        if (![...title, ...others].some((term) => term.startsWith(word))) return null;
        loose += 1;
      }
    }
    const unasked = title.filter((term, i) => !places.includes(i) && ![...language.usual, ...wanted].includes(term));
    return [loose, new Set(unasked).size, Number(places.some((place, i) => place < places[i - 1]))];
  }

  const all = rows.map(([id, title, text, origin, caveats, shard]) => ({ id, title, text, origin, caveats, shard }));
  function ranked(question) {
    const [wanted, whole] = [terms(question), question.trim().toLowerCase()];
    if (!wanted.length) return whole ? [] : all;
    return all
      .map((figure) => [figure.id === whole ? [-1] : distance(wanted, figure), figure])
      .filter(([far]) => far)
      .sort(([a], [b]) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2])
      .map(([, figure]) => figure);
  }
  return { all, ranked };
};
