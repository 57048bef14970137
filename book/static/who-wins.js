// Says in words what the picker on "Who wins" shows. Each number links to its citation.
(() => {
  const { make } = book;
  const whole = (number) => number.toLocaleString("en-US");
  const users = (number) => `${whole(number)} ${number === 1 ? "user" : "users"}`;

  // With more decimals where fewer would round it to one of `ends`, which it is not.
  function fixed(value, decimals, ends) {
    const misleads = () => ends.includes(Number(value.toFixed(decimals))) && !ends.includes(value);
    while (decimals < 20 && misleads()) decimals += 1;
    return value.toFixed(decimals).replace("-", "−");
  }

  function cited(text, id, caveats) {
    const link = make("a", { className: "figure-link", href: `figures.html?${new URLSearchParams({ as: text })}#${id}` }, text);
    if (caveats.length) link.append(make("sup", {}, "†"));
    return link;
  }

  const reversed = ({ wins, ties, losses, gap, low, high, r, p }) => ({
    ...{ wins: losses, ties, losses: wins },
    ...{ gap: -gap, low: high && -high, high: low && -low, r: -r, p },
  });

  // The answer as a list of text and links.
  function answer({ models, metrics }, duels, { first, second, metric }) {
    if (first === second) return ["Pick two different models."];
    const picked = (name) => name === first || name === second;
    const stored = duels.find((duel) => duel.metric === metric && picked(duel.first) && picked(duel.second));
    if (!stored) return [`${first} and ${second} do not both have this metric for every user.`];
    const { wins, ties, losses, gap, low, high, r, p } = stored.first === first ? stored : reversed(stored);

    const entry = (list, name) => list.find(([label]) => label === name).slice(1);
    const [[a, aCaveats], [b, bCaveats]] = [entry(models, first), entry(models, second)];
    const [on, phrase] = entry(metrics, metric);
    const caveats = [...new Set([...aCaveats, ...bCaveats])];

    const all = wins + ties + losses;
    const share = (count, id) => cited(`${fixed((100 * count) / all, 2, [0, 100])}%`, id, caveats);
    const precise = (value) => fixed(value, 5, [0]);
    return [
      `${first} has a lower ${phrase} than ${second} for ${whole(wins)} of ${users(all)} (`,
      share(wins, `wins.${a}.over.${b}.${on}`),
      `), and a higher one for ${whole(losses)} (`,
      share(losses, `wins.${b}.over.${a}.${on}`),
      ties ? `). They tie for ${users(ties)}.` : ").",
      " The mean gap, first minus second, is ",
      cited(precise(gap), `gap.${a}.minus.${b}.${on}`, caveats),
      low === null ? "." : `, with a 99% interval from ${precise(low)} to ${precise(high)}.`,
      ` The effect size r is ${fixed(r, 2, [0])}, and the corrected p is `,
      p < 1e-300 ? "below 1e-300." : `${p.toPrecision(2)}.`,
      caveats.length ? ` † ${caveats.join(" ")}` : "",
    ];
  }

  document.addEventListener("chartstate", ({ target: chart, detail: state }) => {
    const { usermeta, datasets } = chart.spec;
    if (!usermeta?.picker) return;
    chart.dataset.heading = `${state.first} against ${state.second}: ${state.metric}`; // for its downloads
    const sentence =
      chart.querySelector(".picker-answer") ?? make("p", { className: "picker-answer", ariaLive: "polite" });
    sentence.replaceChildren(...answer(usermeta.picker, datasets.duels, state));
    // Beside the menus, and under them, so that a longer answer does not move them.
    if (!sentence.isConnected) chart.querySelector(".vega-bindings").before(sentence);
  });
})();
