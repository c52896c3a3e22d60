// One article pair, side by side.

class ArticleView {
  #view;
  #page;
  #pair = null;
  #linked = [];

  // `page` has the corpus, and its corrections, search and thresholds.
  constructor(view, page) {
    this.#view = view;
    this.#page = page;
    moveByArrows(view, ".rows > .row");
    page.thresholds.addEventListener("change", () => this.#showThreshold());
    page.corrections.addEventListener("change", () => {
      for (const { passage } of this.#linked) passage.refresh();
      this.#showThreshold();
    });
  }

  showNote(...children) {
    this.#linked = [];
    this.#view.replaceChildren(element("div", { className: "note" }, ...children));
  }

  show(pair) {
    this.#pair = pair;
    if (!pair.rows) {
      const exists = pair.lostFor ? this.#lossOf(pair) : "This pair is in the corpus.";
      this.showNote(element("h3", {}, pair.titles[0]), paragraph(exists), this.#howToInclude("This page lacks its text."));
      return;
    }
    this.#layOut(0);
    const found = this.#page.search.isInTitle(pair) ? null : this.#view.querySelector(".rows mark")?.closest(".row");
    giveTabStop(this.#view, found ?? this.#view.querySelector(".linked") ?? this.#view.querySelector(".rows > .row"));
    this.#view.scrollTop = found ? found.offsetTop - this.#view.clientHeight / 3 : 0;
  }

  focus() {
    this.#view.querySelector(".tab-stop")?.focus();
  }

  // In the order of the article on that side.
  #layOut(side) {
    const pair = this.#pair;
    const rows = side ? pair.rows.toSorted((one, other) => one.targetPlace - other.targetPlace) : pair.rows;
    const sections = [null, null];
    const headingFor = (section, at) => {
      const isNew = section !== sections[at];
      sections[at] = section;
      return isNew && element("h4", { dir: "auto" }, ...this.#page.search.marked(section));
    };
    this.#linked = [];
    const made = rows.map((row) => (row.link ? this.#linkedRow(row, side, headingFor) : this.#looseRow(row, headingFor)));
    const notes = [
      pair.lostFor && paragraph(this.#lossOf(pair)),
      side && paragraph(`In the order of the ${this.#page.corpus.languages[side]} article.`),
    ];
    this.#view.replaceChildren(
      element("div", { className: "row titles" }, this.#title(0), this.#title(1)),
      element("div", { className: "note" }, ...notes),
      element("div", { className: "rows" }, ...made),
      element("div", { className: "note" }, pair.leftOut && this.#howToInclude(`${counted(pair.leftOut, "more row")} left out.`)),
    );
    this.#showThreshold();
  }

  #title(side) {
    const { titles, urls, revisions, original } = this.#pair;
    const language = this.#page.corpus.languages[side];
    const text = this.#page.search.marked(titles[side]);
    const link = urls[side] && { href: urls[side], target: "_blank", rel: "noreferrer" };
    const facts = [language, original === language && "original", revisions[side] && `revision ${revisions[side]}`];
    const small = element("small", {}, facts.filter(Boolean).join(" · "));
    return element("div", {}, element(link ? "a" : "span", link || {}, ...text), small);
  }

  #looseRow(row, headingFor) {
    const sides = row.sides.map((sentences, at) => {
      const nodes = sentences.flatMap(([section, text]) => [
        headingFor(section, at),
        paragraph(...this.#page.search.marked(text)),
      ]);
      return sideElement(this.#page.corpus.languages[at], ...nodes);
    });
    const facts = element("div", { className: "facts" }, "Not in the corpus: the aligner found no counterpart.");
    return element("div", { className: "row unaligned", tabIndex: -1, role: "group" }, ...sides, facts);
  }

  #linkedRow(row, side, headingFor) {
    const { link } = row;
    const { thresholds, meanings } = this.#page.corpus;
    const fact = (className, ...children) => element("span", { className }, ...children);
    const measures = Object.keys(thresholds)
      .filter((measure) => link[measure] !== null)
      .toSorted()
      .toReversed()
      .map((measure) => fact(measure, `${measure} ${shownMeasure(link[measure], thresholds[measure])}`));
    const fate = link.split
      ? fact("fate", `in ${link.split}`)
      : fact("fate", element("b", {}, `Dropped: ${link.reason}.`), ` ${meanings[link.reason] ?? ""}`);
    const forecast = fact("forecast");
    const passage = new PassageRow({ ...link.quoted, title: this.#pair.titles[0] || this.#pair.titles[1] }, this.#page, {
      headings: row.sections.map(headingFor),
      facts: [...measures, fate, link.jumpsBack && fact("moved", "moved"), this.#counterpartLink(row, 1 - side), forecast],
      marked: (text) => this.#page.search.marked(text),
    });
    passage.element.classList.toggle("dropped", !link.split);
    this.#linked.push({ row, passage, forecast });
    return passage.element;
  }

  // It leads to that side of the passage, among the sentences around it in its own article.
  #counterpartLink(row, side) {
    const label = `see in ${this.#page.corpus.languages[side]}`;
    const anchor = element("a", { className: "counterpart", href: "#articles", tabIndex: -1 }, label);
    anchor.addEventListener("click", (event) => {
      event.preventDefault();
      this.#layOut(side);
      const { element: reached } = this.#linked.find((own) => own.row === row).passage;
      this.#view.scrollTop = reached.offsetTop - this.#view.clientHeight / 3;
      reached.focus({ preventScroll: true });
    });
    return anchor;
  }

  #showThreshold() {
    for (const { row, passage, forecast } of this.#linked) {
      const isKept = Boolean(row.link.split);
      // A decision overrules any threshold, and the slider knows only the applied ones.
      const wouldBe = this.#page.corrections.isPending(row.link.quoted) ? isKept : this.#page.thresholds.wouldKeep(row.link);
      passage.element.classList.toggle("would-go", isKept && !wouldBe);
      passage.element.classList.toggle("would-come", !isKept && wouldBe);
      forecast.textContent = isKept === wouldBe ? "" : `would be ${wouldBe ? "kept" : "dropped"}`;
    }
  }

  #lossOf({ lostFor }) {
    return `This pair has no passage in the corpus. Commonest reason: ${lostFor}. ${this.#page.corpus.meanings[lostFor] ?? ""}`;
  }

  #howToInclude(what) {
    const title = shellQuoted(this.#pair.titles[0] || this.#pair.titles[1]);
    return paragraph(`${what} To see all of it: `, command(`${this.#page.corpus.reportCommand} --article ${title}`));
  }
}
