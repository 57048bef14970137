// Fills in the bar of each published page, and follows an address that an earlier build keeps.
// `srslib publish` appends the call, with the site's editions, newest first.
function showEditions(editions) {
  const site = new URL(".", document.currentScript.src);
  const [folder, ...rest] = location.pathname.slice(site.pathname.length).split("/");
  const page = rest.join("/");
  const edition = editions.find((one) => one.folder === folder || one.earlier.includes(folder));
  if (!edition) return;

  const link = (text, target) =>
    Object.assign(document.createElement("a"), {
      textContent: text,
      href: new URL(`${target}/book/index.html`, site),
    });
  const words = [`This edition audits commit ${edition.folder}, of ${edition.date}. `];
  if (folder !== edition.folder) {
    words.push("It has been ", link("built again", edition.folder), " since this copy. ");
  } else if (edition.earlier.length) {
    words.push("An ", link("earlier build", edition.earlier.at(-1)), " of it is kept. ");
  }
  if (edition.outdated) {
    const [newest] = editions;
    const notice = document.createElement("strong");
    notice.append("There is a ", link("newer edition", newest.folder), `: ${newest.folder}. `);
    words.push(notice);
  }
  document.getElementById("edition-bar")?.prepend(...words);

  function follow() {
    const keeper = folder === edition.folder && edition.moved[page + location.hash];
    if (keeper) location.replace(new URL(`${keeper}/${page}${location.hash}`, site));
  }
  addEventListener("hashchange", follow);
  follow();
}
