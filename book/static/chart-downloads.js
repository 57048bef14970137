// Offers a chart as a picture and as data. Each says what it shows, and so can stand alone.
(() => {
  const { make } = book;
  const [WIDTH, INK] = [640, "#222"];
  const squeezed = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";
  const lines = (text, letters) => text.match(new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];

  // The page's stamp without its link. A page that reads no data has only its edition's commit.
  function origin() {
    const stamp = document.querySelector("div.stamp")?.cloneNode(true);
    const commit = document.querySelector("p.download")?.dataset.commit;
    stamp?.querySelector("a[href*=rerun]")?.remove();
    return squeezed(stamp).replace(/ \.$/, "") || (commit ? `From the book of commit ${commit}.` : "");
  }

  function about(chart, spec) {
    const choice = ({ name, bind, value }) =>
      `${(bind.name ?? name).replace(/[:\s]+$/, "")}: ${bind.labels?.[bind.options.indexOf(value)] ?? value}`;
    const answer = squeezed(chart.querySelector(".picker-answer"));
    const hasDagger = !spec.description.includes("† ") && squeezed(chart.querySelector("svg")).includes("†");
    return {
      caption: spec.description,
      chosen: book.charts.controlsOf(spec).map(choice).join("; "),
      note: answer || (hasDagger ? "† has a caveat, which the page gives." : ""),
      source: `${document.title}. ${origin()}`.trim(),
    };
  }

  // Drawn afresh, so that neither a narrow screen nor a dark page shows in it.
  async function picture(chart, type) {
    const spec = book.charts.chosenSpec(chart);
    const { caption, chosen, note, source } = about(chart, spec);
    const ownTitle = [spec.title?.text ?? spec.title, spec.title?.subtitle].flat().filter((line) => typeof line === "string");
    const [heading, ...rest] = chart.dataset.heading ? [chart.dataset.heading, caption, ...ownTitle] : [caption, ...ownTitle, chosen];
    const subtitle = [...rest, note, source].flatMap((text) => lines(text, 105));
    const title = { text: lines(heading, 80), subtitle, subtitleFontSize: 11, subtitlePadding: 6, offset: 14 };
    const fixed = JSON.parse(JSON.stringify(spec), (key, value) => (key === "width" && value === "container" ? WIDTH : value));
    const titled = { ...fixed, title, autosize: "pad", padding: 12, background: "white" };
    const { view, finalize } = await vegaEmbed(make("div"), titled, { actions: false, config: book.charts.colours(INK) });
    const address = await view.toImageURL(type, type === "png" ? 2 : 1);
    finalize();
    return address;
  }

  // The fields that each of Vega's marks draws, with those by which its groups are split.
  function fieldsByMark(marks = [], splits = []) {
    return marks.flatMap(({ type, name, from, encode, marks: inner }) => {
      if (type === "group") return fieldsByMark(inner, splits.concat(from?.facet?.groupby ?? []));
      const uses = JSON.stringify(encode).matchAll(/(?:"field":"|datum\[\\")([^"\\]+)/g);
      return [[name, [...new Set([...splits, ...[...uses].map(([, field]) => field)])]]];
    });
  }

  function drawnRows({ marktype, name, items }, fields) {
    if (marktype === "group") return items.flatMap((group) => group.items.flatMap((mark) => drawnRows(mark, fields)));
    const shown = (datum) => (fields.get(name) ?? []).filter((field) => field in datum).map((field) => [field, datum[field]]);
    return items.map(({ datum }) => shown(datum ?? {})).filter((row) => row.length).map(Object.fromEntries);
  }

  // With controls, a chart carries the rows of every choice, and its working. Only what it shows is wanted.
  function rowsOf(chart, spec) {
    if (book.charts.controlsOf(spec).length) {
      const { view, vgSpec } = chart.drawn;
      const rows = drawnRows(view.scenegraph().root, new Map(fieldsByMark(vgSpec.marks)));
      return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
    }
    const parts = [...Object.values(spec.datasets ?? {}), spec.data?.values ?? []];
    const filled = parts.filter((part) => part.some((row) => Object.keys(row).length));
    return filled.flatMap((part, i) => part.map((row) => (filled[1] ? { part: i + 1, ...row } : row)));
  }

  function table(chart) {
    const spec = book.charts.chosenSpec(chart);
    const said = Object.entries(about(chart, spec)).filter(([, text]) => text);
    const context = Object.fromEntries(said.map(([name, text]) => [`chart_${name}`, text]));
    const rows = rowsOf(chart, spec);
    const columns = [...new Set(rows.flatMap(Object.keys)), ...Object.keys(context)];
    const cell = (value) => {
      if (value === null || value === undefined || typeof value === "number") return value ?? "";
      const text = typeof value === "string" ? value : JSON.stringify(value);
      return `"${text.replace(/^(?=\s*[-+=@]|[\t\r])/, "'").replaceAll('"', '""')}"`; // never a formula
    };
    const records = [columns, ...rows.map((row) => columns.map((name) => context[name] ?? row[name]))];
    const csv = records.map((record) => record.map(cell).join(",") + "\r\n").join("");
    return URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  }

  book.chartDownloads = (chart) => {
    const page = location.pathname.split("/").pop().replace(".html", "") || "index";
    return Object.entries({ SVG: "svg", PNG: "png", data: "csv" }).map(([label, type]) => {
      const onclick = async () => {
        const href = type === "csv" ? table(chart) : await picture(chart, type);
        make("a", { href, download: `${page}-${chart.id}.${type}` }).click();
      };
      return make("button", { type: "button", ariaLabel: `Download ${label}`, onclick }, label);
    });
  };
})();
