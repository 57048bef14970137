// What the book's scripts share: making elements, and loading from disk.
window.book = (() => {
  const root = new URL("..", document.currentScript.src);

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const load = (src) =>
    new Promise((onload, fail) => {
      const onerror = () => fail(new Error(`${src.pathname.split("/").pop()} did not load`));
      document.head.append(make("script", { src, onload, onerror }));
    });

  // A published site keeps one copy of a third party's script for all its editions.
  function library(name) {
    const shared = document.querySelector("meta[name=shared-files]");
    return load(new URL(name, shared ? new URL(shared.content, location) : root));
  }

  // What srslib/site/packing.py packed, and what it wrote under a name.
  function unpack(text) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).json();
  }
  const packed = {};
  async function data(name) {
    if (!packed[name]) await load(new URL(`data/${name}.js`, root));
    return unpack(packed[name]);
  }

  const failure = (what, error) =>
    make("p", { role: "alert", className: "failure" }, `${what} (${error.message}). Try reloading the page.`);
  const ready = (start) => document.addEventListener("DOMContentLoaded", start);

  // A page is read long after it was built, so the browser says how old a commit is.
  ready(() => {
    for (const time of document.querySelectorAll("time.age")) {
      const months = Math.floor((Date.now() - new Date(time.dateTime)) / (30.44 * 24 * 3600 * 1000));
      if (months > 1) time.append(` (${months} months ago)`);
    }
  });

  // A line does not break inside a model's name. A special hyphen would spoil copying and finding.
  ready(() => {
    const NAME = /(\b[A-Z][A-Za-z]*(?:-(?:[A-Z]+\b|v?\d+(?:\.\d+)?))+)/;
    for (const element of document.querySelectorAll("article :is(p, li, td, th, h1, h2, h3, a, b, strong, em, small, .std):not(#figure-list *)")) {
      for (const node of [...element.childNodes].filter((node) => node instanceof Text && NAME.test(node.data))) {
        node.replaceWith(...node.data.split(NAME).map((part, i) => (i % 2 ? make("span", { className: "unbroken" }, part) : part)));
      }
    }
  });

  return { root, make, library, unpack, packed, data, failure, ready };
})();
