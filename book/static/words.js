// How the search and the filters read words: "SM2" is "SM-2", "optimize" is "optimise", and "20-30%"
// is in "20 to 30%".
(() => {
  const WORD = /\b(?:sm|fsrs)[-‑–]?v?\d+(?:\.\d+)?|\d+(?:[.,]\d+)*|\p{L}[\p{L}\d]*/giu;

  // Each word in one spelling, with its place in the text.
  book.words = (text) =>
    [...text.matchAll(WORD)].map(({ 0: word, index: start }) => ({
      key: word.toLowerCase().replace(/[-‑–,]/g, "").replace(/(?<=...[iy])z/, "s"),
      start,
      end: start + word.length,
    }));

  book.typedWords = (typed) => {
    const respelt = typed.replace(/\b(sm(?= \d)|fsrs(?= v?\d(?!\d))) /gi, "$1-").replace(/logloss/gi, "log loss");
    return book.words(respelt).map(({ key }) => key);
  };

  // With the cells and lines kept apart, as `textContent` does not.
  book.textOf = (node) => (node.childNodes.length ? [...node.childNodes].map(book.textOf).join(" ") : node.textContent);

  // A test of whether a text has all that was typed. A word may be unfinished, but SM-2 is not SM-20.
  book.filterBy = (typed) => {
    const wanted = book.typedWords(typed);
    const begins = (key, word) => key.startsWith(word) && !(/^[a-z]+\d+$/.test(word) && /^\d/.test(key.slice(word.length)));
    return (text) => {
      const keys = book.words(text).map(({ key }) => key);
      return wanted.every((word) => keys.some((key) => begins(key, word)));
    };
  };
})();
