// The browser of article pairs. Corpus text enters the page as text nodes only.
"use strict";

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function patternFor(query) {
  const wanted = query.trim().replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return wanted ? new RegExp(`(${wanted})`, "i") : null;
}

function marked(text, pattern) {
  const pieces = pattern ? text.split(pattern) : [text];
  return pieces.map((piece, at) => (at % 2 ? element("mark", "", piece) : piece));
}

function matches(pair, pattern) {
  const found = (text) => pattern.test(text);
  return !pattern || pair.titles.some(found) || pair.rows.some((row) => row.sides.flat(2).some(found));
}

function titleOf(pair, side, language, pattern) {
  const title = element(pair.urls[side] ? "a" : "span", "", ...marked(pair.titles[side], pattern));
  if (pair.urls[side]) Object.assign(title, { href: pair.urls[side], target: "_blank", rel: "noreferrer" });
  const revision = pair.revisions[side] && `revision ${pair.revisions[side]}`;
  const facts = [language, pair.original === language && "original", revision].filter(Boolean);
  return element("div", "", title, element("small", "", facts.join(" · ")));
}

function linkOf(link) {
  if (!link) return element("div", "link");
  const score = element("span", "score", link.score === null ? "↔" : link.score.toFixed(2));
  const notes = [!link.split && (link.reason ?? "dropped"), link.jumpsBack && "moved"].filter(Boolean);
  const cell = element("div", "link", score, element("small", "", notes.join(", ")));
  cell.title = link.split ? `In the ${link.split} split` : "Left out of the corpus by cleaning";
  if (link.equivalence !== null) cell.title += `; equivalence ${link.equivalence.toFixed(2)}`;
  return cell;
}

function rowsOf(pair, languages, pattern) {
  const sections = [null, null];
  const sideOf = (sentences, side) => {
    const cell = Object.assign(element("div", "side"), { lang: languages[side].replace("_", "-"), dir: "auto" });
    for (const [section, text] of sentences) {
      if (section !== sections[side]) cell.append(element("h4", "", ...marked(section, pattern)));
      sections[side] = section;
      cell.append(element("p", "", ...marked(text, pattern)));
    }
    return cell;
  };
  return pair.rows.map((row) => {
    const [source, target] = row.sides.map(sideOf);
    const kind = !row.link ? "unaligned" : row.link.split ? "linked" : "linked dropped";
    const made = element("div", `row ${kind}`, source, linkOf(row.link), target);
    if (row.link && row.link.score !== null) made.dataset.score = row.link.score;
    return made;
  });
}

function startBrowser(root, corpus) {
  const [search, slider, list, view] = ["[type=search]", "[type=range]", ".list", ".pair"].map((selector) =>
    root.querySelector(selector),
  );
  let shown = null;

  function applyThreshold() {
    const threshold = Number(slider.value);
    const links = [...view.querySelectorAll("[data-score]")];
    const below = links.filter((row) => row.classList.toggle("below", Number(row.dataset.score) < threshold));
    const count = (number) => number.toLocaleString("en");
    root.querySelector("output").value = threshold.toFixed(2);
    root.querySelector(".effect").textContent = corpus.scored
      ? `${count(links.length - below.length)} of ${count(links.length)} links pass here; ` +
        `${count(corpus.atLeast[Math.round(100 * threshold)])} of ${count(corpus.scored)} in all documents`
      : "";
  }

  function show(pair) {
    const pattern = patternFor(search.value);
    shown = pair;
    for (const button of list.children) button.setAttribute("aria-pressed", button.pair === pair);
    if (pair) {
      const [source, target] = corpus.languages.map((language, side) => titleOf(pair, side, language, pattern));
      const split = element("small", "link", pair.rows.find((row) => row.link?.split)?.link.split ?? "");
      view.replaceChildren(element("div", "row titles", source, split, target), ...rowsOf(pair, corpus.languages, pattern));
      if (pair.leftOut) view.append(element("p", "empty", `${pair.leftOut} more rows are not shown.`));
    } else {
      view.replaceChildren(element("p", "empty", "No document here has that."));
    }
    const first = view.querySelector(".side mark");
    view.scrollTop = first ? first.offsetTop - view.clientHeight / 3 : 0;
    applyThreshold();
  }

  function filter() {
    const pattern = patternFor(search.value);
    const found = corpus.pairs.filter((pair) => matches(pair, pattern));
    const buttons = found.map((pair) => {
      const [first, second] = pair.titles[0] ? pair.titles : [pair.titles[1], ""];
      const button = element("button", "", first, element("small", "", second === first ? "" : second));
      button.addEventListener("click", () => show(pair));
      return Object.assign(button, { pair });
    });
    list.replaceChildren(...buttons);
    show(found.includes(shown) ? shown : found[0]);
  }

  slider.value = corpus.threshold;
  slider.addEventListener("input", applyThreshold);
  search.addEventListener("input", filter);
  filter();
}

const corpora = JSON.parse(document.getElementById("corpora").textContent);
document.querySelectorAll(".browser").forEach((root, at) => startBrowser(root, corpora[at]));
