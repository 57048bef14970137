// Fills in the bar of each published page, and follows an address that an earlier build keeps.
// The pages of every edition load this one script, so it asks nothing of their own scripts.
// `srslib publish` appends the call, with the site's editions, newest first, and the newest's pages.
function showEditions(editions, newestPages) {
  const site = new URL(".", document.currentScript.src);
  const [folder, ...rest] = location.pathname.slice(site.pathname.length).split("/");
  const page = rest.join("/").replace(/(^|\/)$/, "$1index").replace(/(\.html)?$/, ".html");
  const edition = editions.find((other) => other.folder === folder || other.earlier.includes(folder));
  if (!edition) return;
  const [newest] = editions;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // To the same place in another build, as the address is when the link is used.
  function link(textContent, target, hasPage = true) {
    const anchor = make("a", { textContent });
    const place = () => (hasPage ? page + location.search + location.hash : "book/index.html");
    const aim = () => (anchor.href = new URL(`${target}/${place()}`, site));
    for (const type of ["focus", "pointerenter", "pointerdown", "click"]) anchor.addEventListener(type, aim);
    addEventListener("hashchange", aim);
    aim();
    return anchor;
  }

  const words = [`This edition audits commit ${edition.folder}, of ${edition.date}. `];
  if (folder !== edition.folder) {
    // What only this copy has would lead straight back here.
    const isKeptHere = edition.moved[page] || edition.moved[page + location.hash];
    words.push("It has been ", link("built again", edition.folder, !isKeptHere), " since this copy. ");
  } else if (edition.earlier.length) {
    words.push("An ", link("earlier build", edition.earlier.at(-1), false), " of it is kept. ");
  }
  if (edition.outdated) {
    const notice = make("strong");
    notice.append("There is a ", link("newer edition", newest.folder, newestPages.includes(page)), `: ${newest.folder}. `);
    words.push(notice);
  }
  document.getElementById("edition-bar")?.prepend(...words);

  showEditions.values = {};
  async function unpack(name) {
    const src = new URL(`values-${name}.js`, site);
    await new Promise((onload, onerror) => document.head.append(make("script", { src, onload, onerror })));
    const bytes = Uint8Array.from(atob(showEditions.values[name]), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Map(Object.entries(await new Response(stream).json()));
  }

  // Beside the figure that the address names: what it is in the newest edition.
  let values;
  const note = make("p", { id: "edition-values", role: "status" });
  note.style = "margin: 0.5rem 0; padding: 0.5rem 0.8rem; border-left: 4px solid #e69f00";
  async function compare() {
    if (!edition.outdated || page !== "book/figures.html" || !location.hash) return note.remove();
    const [ours, theirs] = await (values ??= Promise.all([edition.folder, newest.folder].map(unpack)));
    const [here, there] = [ours, theirs].map((shown) => shown.get(location.hash.slice(1)));
    if (here === undefined) return note.remove();
    const newer = link(`edition ${newest.folder}`, newest.folder);
    if (there === undefined) note.replaceChildren("This figure has no value in the newer ", newer, ".");
    else if (there === here) note.replaceChildren("This figure is the same in the newer ", newer, ".");
    else note.replaceChildren(`This figure moved: it is ${here} at ${edition.folder}, and ${there} in the newer `, newer, ".");
    (document.getElementById("figure-list") ?? document.querySelector("article")).before(note);
  }
  // A new search takes the figure out of the address, and fires no event for that.
  addEventListener("input", () => setTimeout(compare));

  function follow() {
    const keeper = folder === edition.folder && edition.moved[page + location.hash];
    if (!keeper) return compare();
    window.keptElsewhere = true; // read by srslib/site/redirects.py's pages
    location.replace(new URL(`${keeper}/${page}${location.search}${location.hash}`, site));
  }
  addEventListener("hashchange", follow);
  follow();
}
