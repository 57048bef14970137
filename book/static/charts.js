// Draws every chart on the page from the Vega-Lite spec that it carries, and offers it for download.
(() => {
  const { make } = book;
  const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

  function colours() {
    const text = themed("--pst-color-text-base");
    const faint = "rgba(128,128,128,0.2)";
    const line = "rgba(128,128,128,0.6)";
    const labels = { labelColor: text, titleColor: text };
    return {
      axis: { ...labels, gridColor: faint, domainColor: line, tickColor: line },
      legend: labels,
      header: labels,
      title: { color: text, subtitleColor: text },
      text: { color: text },
      rule: { color: text },
    };
  }

  const specOf = (chart) => JSON.parse(chart.querySelector("script").textContent);
  const controlsOf = (spec) => (spec.params ?? []).filter((param) => param.bind?.input && !param.select);

  // A control's name in the address. A later chart's control of the same name gets a number.
  function nameControls(charts) {
    const uses = {};
    for (const chart of charts) {
      chart.keys = {};
      for (const { name } of controlsOf(specOf(chart))) {
        uses[name] = (uses[name] ?? 0) + 1;
        chart.keys[name] = uses[name] > 1 ? `${name}.${uses[name]}` : name;
      }
    }
  }

  // The value that the address asks for, if the control can take it.
  function allowed({ input, options, min, max }, text) {
    if (options) return options.find((option) => String(option) === text);
    if (input === "checkbox") return { true: true, false: false }[text];
    return text && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;
  }

  async function draw(chart) {
    const spec = specOf(chart);
    const controls = controlsOf(spec);
    const usual = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
    for (const control of controls) {
      control.value = allowed(control.bind, book.recall(chart.keys[control.name])) ?? control.value;
    }
    const canvas = make("div");
    chart.drawn?.finalize();
    chart.querySelector(".vega-embed")?.remove();
    chart.prepend(canvas);
    const drawn = await vegaEmbed(canvas, spec, {
      actions: false,
      renderer: "svg",
      config: colours(),
      tooltip: { theme: document.documentElement.dataset.theme },
    });
    const announce = () => {
      const detail = Object.fromEntries(controls.map(({ name }) => [name, drawn.view.signal(name)]));
      chart.dispatchEvent(new CustomEvent("chartstate", { bubbles: true, detail }));
    };
    for (const { name } of controls) {
      drawn.view.addSignalListener(name, (_, value) => {
        book.remember(chart.keys[name], value, usual[name]);
        announce();
      });
    }
    // After Back, the browser would put old values in the controls and not tell the chart.
    for (const field of canvas.querySelectorAll("input, select")) field.autocomplete = "off";
    chart.drawn = drawn;
    announce();
  }

  // On the page's background, since the text has the page's colour.
  async function picture(chart, type) {
    const { view } = chart.drawn;
    await view.background(themed("--pst-color-background")).runAsync();
    const address = await view.toImageURL(type, type === "png" ? 2 : 1);
    await view.background("transparent").runAsync();
    return address;
  }

  function table(chart) {
    const spec = specOf(chart);
    const parts = [...Object.values(spec.datasets ?? {}), spec.data?.values ?? []].filter((part) => part.length);
    const rows = parts.flatMap((part, i) => part.map((row) => (parts[1] ? { part: i + 1, ...row } : row)));
    const columns = [...new Set(rows.flatMap(Object.keys))];
    const cell = (value) => {
      if (value === null || value === undefined || typeof value === "number") return value ?? "";
      const text = typeof value === "string" ? value : JSON.stringify(value);
      return `"${text.replace(/^(?=\s*[-+=@]|[\t\r])/, "'").replaceAll('"', '""')}"`; // never a formula
    };
    const lines = [columns, ...rows.map((row) => columns.map((name) => row[name]))];
    const csv = lines.map((line) => line.map(cell).join(",") + "\r\n").join("");
    return URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  }

  function downloads(chart, number) {
    const page = location.pathname.split("/").pop().replace(".html", "");
    const button = (label, type) => {
      const onclick = async () => {
        const href = type === "csv" ? table(chart) : await picture(chart, type);
        make("a", { href, download: `${page}-chart-${number}.${type}` }).click();
      };
      return make("button", { type: "button", ariaLabel: `Download ${label}`, onclick }, label);
    };
    return make("div", { className: "chart-downloads" }, button("SVG", "svg"), button("PNG", "png"), button("data", "csv"));
  }

  book.ready(async () => {
    const charts = [...document.querySelectorAll("div.chart")];
    if (!charts.length) return;
    try {
      await book.library("vega.js");
    } catch (error) {
      return charts.forEach((chart) => chart.append(book.failure("The chart cannot be drawn", error)));
    }
    nameControls(charts);
    charts.forEach((chart, place) => chart.append(downloads(chart, place + 1)));
    let theme;
    let queue = Promise.resolve();
    const redraw = () => {
      if (theme === document.documentElement.dataset.theme) return;
      theme = document.documentElement.dataset.theme;
      queue = queue.then(() => Promise.all(charts.map(draw)));
    };
    new MutationObserver(redraw).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    // Vega follows the window's width alone, but a sidebar or a scroll bar changes ours too.
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (width === contentRect.width) return;
      width = contentRect.width;
      queue = queue.then(() => dispatchEvent(new Event("resize")));
    }).observe(charts[0]);
    // Vega names a gradient by the page's whole address, which is about to change.
    addEventListener("beforeaddress", () => {
      for (const mark of document.querySelectorAll('div.chart [fill^="url("]')) {
        mark.setAttribute("fill", mark.getAttribute("fill").replace(/\(.*#/, "(#"));
      }
    });
    // Back and Forward within the page can change the address too.
    let query = location.search;
    addEventListener("chartstate", () => (query = location.search));
    addEventListener("popstate", () => {
      if (query !== location.search) queue = queue.then(() => Promise.all(charts.map(draw)));
    });
    redraw();
  });
})();
