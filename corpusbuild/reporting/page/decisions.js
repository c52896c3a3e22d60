// The list of all decisions, and saving them.

function startDecisionList(panel, page) {
  const { corpus, corrections } = page;
  const list = panel.querySelector(".rows");
  const unmatched = new Set(corpus.unmatched.map(([source, target]) => keyOf({ source, target })));
  let passages = [];

  function rowOf(decision) {
    const warning = unmatched.has(keyOf(decision)) && element("b", { className: "unmatched" }, "Matches no passage.");
    return new PassageRow(decision, page, { facts: [element("span", {}, decision.title), warning] });
  }

  // Only on opening, so that a decision that is undone stays in sight.
  panel.addEventListener("open", () => {
    const isUnmatched = (decision) => Number(unmatched.has(keyOf(decision)));
    passages = corrections.decisions.toSorted((one, other) => isUnmatched(other) - isUnmatched(one)).map(rowOf);
    list.replaceChildren(...passages.map((passage) => passage.element));
    giveTabStop(list, list.firstChild);
  });
  corrections.addEventListener("change", () => passages.forEach((passage) => passage.refresh()));
  moveByArrows(list, ".row");
}

function startSaving(bar, { corpus, corrections }) {
  const [button, state] = [bar.querySelector("button"), bar.querySelector(".state")];
  const name = `corrections-${corpus.applied.langs}.json`;
  let isSaved = true;

  function refresh() {
    const [total, pending] = [corrections.decisions.length, corrections.pendingChanges];
    const isApplied = !pending && !corrections.hasPendingVerdicts;
    button.disabled = isApplied && !total;
    if (isApplied) {
      state.replaceChildren(total ? `${counted(total, "decision")}, as last applied.` : "No decisions yet.");
    } else {
      const what = pending ? counted(pending, "change") : "the review";
      const applying = command(`${corpus.cleanCommand} --corrections ${name}`);
      state.replaceChildren(`${counted(total, "decision")}; ${what} not applied yet. Save, then run `, applying);
    }
  }

  button.addEventListener("click", () => {
    const file = new Blob([`${JSON.stringify(corrections.file, null, 1)}\n`], { type: "application/json" });
    element("a", { href: URL.createObjectURL(file), download: name }).click();
    isSaved = true;
  });
  corrections.addEventListener("change", () => {
    isSaved = false;
    refresh();
  });
  window.addEventListener("beforeunload", (event) => {
    if (!isSaved && !corrections.isStored) event.preventDefault();
  });
  refresh();
}
