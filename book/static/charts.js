// Draws every chart on the page from the Vega-Lite spec that it carries.
(() => {
  const { make } = book;
  const pageInk = () => getComputedStyle(document.documentElement).getPropertyValue("--pst-color-text-base").trim();

  function colours(text) {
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

  async function readSpec(chart) {
    chart.spec = JSON.parse(chart.querySelector("script").textContent);
    if (typeof chart.spec.datasets === "string") chart.spec.datasets = await book.unpack(chart.spec.datasets);
  }
  const controlsOf = (spec) => (spec.params ?? []).filter((param) => param.bind?.input && !param.select);

  // A control's name in the address. A later chart's control of the same name gets a number.
  function nameControls(charts) {
    const uses = {};
    for (const chart of charts) {
      chart.keys = {};
      for (const { name } of controlsOf(chart.spec)) {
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

  // The chart's spec, with its controls set as the address has them.
  function chosenSpec(chart) {
    const spec = structuredClone(chart.spec);
    for (const control of controlsOf(spec)) {
      control.value = allowed(control.bind, book.recall(chart.keys[control.name])) ?? control.value;
    }
    return spec;
  }

  async function draw(chart) {
    const spec = chosenSpec(chart);
    const controls = controlsOf(chart.spec);
    const canvas = make("div");
    chart.drawn?.finalize();
    chart.querySelector(".vega-embed")?.remove();
    chart.prepend(canvas);
    const drawn = await vegaEmbed(canvas, spec, {
      actions: false,
      renderer: "svg",
      config: colours(pageInk()),
      tooltip: { theme: document.documentElement.dataset.theme },
    });
    const announce = () => {
      const detail = Object.fromEntries(controls.map(({ name }) => [name, drawn.view.signal(name)]));
      chart.dispatchEvent(new CustomEvent("chartstate", { bubbles: true, detail }));
    };
    for (const { name, value: usual } of controls) {
      drawn.view.addSignalListener(name, (_, value) => {
        book.remember(chart.keys[name], value, usual, chart);
        announce();
      });
    }
    // After Back, the browser would put old values in the controls and not tell the chart.
    for (const field of canvas.querySelectorAll("input, select")) field.autocomplete = "off";
    chart.drawn = drawn;
    announce();
  }

  // A guide or a band stands for no row, so Vega gives it no words, and yet announces it.
  function muteGuides(chart) {
    for (const guide of chart.querySelectorAll("[role=graphics-symbol]:not([aria-label], [aria-hidden])")) {
      guide.ariaHidden = "true";
    }
  }

  book.ready(async () => {
    const charts = [...document.querySelectorAll("div.chart")];
    if (!charts.length) return;
    try {
      await Promise.all([book.library("vega.js"), ...charts.map(readSpec)]);
    } catch (error) {
      return charts.forEach((chart) => chart.append(book.failure("The chart cannot be drawn", error)));
    }
    nameControls(charts);
    charts.forEach((chart, place) => {
      chart.id = `chart-${place + 1}`;
      new MutationObserver(() => muteGuides(chart)).observe(chart, { subtree: true, childList: true, attributeFilter: ["aria-hidden"] });
      const names = Object.values(chart.keys);
      const link = names.length ? book.offerView(chart, names) : "";
      chart.append(make("div", { className: "chart-tools" }, link, ...book.chartDownloads(chart)));
    });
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
    queue.then(book.arrive);
  });

  book.charts = { colours, controlsOf, chosenSpec };
})();
