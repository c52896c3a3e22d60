// The list of article pairs, and its search.

const MOST_LISTED = 600;

function startBrowser(panel, { corpus, corrections }) {
  const [field, kind, list] = ["[type=search]", ".kind", ".list"].map((selector) => panel.querySelector(selector));
  const search = new Search(corpus.folding);
  const thresholds = new Thresholds(panel.querySelector(".thresholds"), corpus);
  const view = new ArticleView(panel.querySelector(".pair"), { corpus, corrections, search, thresholds });
  const others = corpus.others.map(([first, second = "", lostFor]) => ({ titles: [first, second], lostFor }));
  const pairs = [...corpus.pairs.filter((pair) => pair.isAsked), ...corpus.pairs.filter((pair) => !pair.isAsked), ...others];

  function entryOf(pair) {
    const [first, second] = pair.titles[0] ? pair.titles : [pair.titles[1], ""];
    const notes = [
      second && second !== first && element("small", {}, second),
      pair.lostFor && element("small", { className: "lost" }, `no passage: ${pair.lostFor}`),
      !pair.rows && element("small", {}, "text not in this page"),
    ];
    const button = element("button", { tabIndex: -1 }, first, ...notes);
    button.addEventListener("focus", () => select(button, pair));
    button.addEventListener("click", (event) => {
      select(button, pair);
      // By Enter, and not by the mouse.
      if (!event.detail) view.focus();
    });
    return button;
  }

  function select(button, pair) {
    if (button.ariaCurrent) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    button.ariaCurrent = "true";
    giveTabStop(list, button);
    view.show(pair);
  }

  function showNothingFound() {
    const unlisted = corpus.total - pairs.length;
    const notes = [paragraph("No title has that, and no text in this page.")];
    if (unlisted) {
      const looking = command(`${corpus.reportCommand} --article ${shellQuoted(field.value.trim())}`);
      notes.push(paragraph(`The titles of ${counted(unlisted, "more pair")} did not fit. To look among them: `, looking));
    }
    view.showNote(...notes);
  }

  function filter() {
    search.query = field.value;
    const everywhere = search.ranked(pairs);
    const lost = everywhere.filter((pair) => pair.lostFor);
    // The filter gives way to a search that it would leave with nothing.
    if (kind && !lost.length && everywhere.length) kind.value = "all";
    const found = kind?.value === "lost" ? lost : everywhere;
    list.replaceChildren(...found.slice(0, MOST_LISTED).map(entryOf));
    if (found.length > MOST_LISTED) list.append(paragraph(`${number(found.length - MOST_LISTED)} more; search for a title.`));
    list.scrollTop = 0;
    if (found.length) select(list.firstChild, found[0]);
    else showNothingFound();
  }

  moveByArrows(list, "button");
  kind?.addEventListener("change", filter);
  field.addEventListener("input", filter);
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") view.focus();
    else list.querySelector(".tab-stop")?.focus();
  });
  filter();
}
