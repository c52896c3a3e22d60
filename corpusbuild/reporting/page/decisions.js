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
  // Of the file that has all decisions so far, if one was saved.
  let name = null;
  let isSaved = true;

  function refresh() {
    const [total, pending] = [corrections.decisions.length, corrections.pendingChanges];
    const isApplied = !pending && !corrections.hasPendingVerdicts;
    const what = pending ? counted(pending, "change") : "the review";
    const summary = `${counted(total, "decision")}; ${what} not applied yet.`;
    button.disabled = isApplied && !total;
    if (isApplied) {
      state.replaceChildren(total ? `${counted(total, "decision")}, as last applied.` : "No decisions yet.");
    } else if (name) {
      const applying = command(`${corpus.cleanCommand} --corrections ${name}`);
      state.replaceChildren(`${summary} In the folder that you saved to, run `, applying);
    } else {
      state.replaceChildren(`${summary} Save them, and the command to apply them appears here.`);
    }
  }

  button.addEventListener("click", () => {
    const content = corrections.file;
    // A browser renames a file whose name is taken, and the command would then name the earlier one.
    const moment = new Date(content.time).toISOString().replace(/[-:Z]/g, "").replace(/[T.]/g, "-");
    name = `corrections-${content.langs}-${moment}.json`;
    const file = new Blob([`${JSON.stringify(content, null, 1)}\n`], { type: "application/json" });
    element("a", { href: URL.createObjectURL(file), download: name }).click();
    isSaved = true;
    refresh();
  });
  corrections.addEventListener("change", () => {
    [name, isSaved] = [null, false];
    refresh();
  });
  window.addEventListener("beforeunload", (event) => {
    if (!isSaved && !corrections.isStored) event.preventDefault();
  });
  refresh();
}
