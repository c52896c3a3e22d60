// Starts each corpus's panels, and the readers of translations.

function startTabs(root) {
  const [tabs, panels] = [".tabs button", ".panel"].map((selector) => [...root.querySelectorAll(selector)]);
  tabs.forEach((tab, chosen) =>
    tab.addEventListener("click", () => {
      tabs.forEach((own, at) => {
        own.ariaPressed = at === chosen;
        panels[at].hidden = at !== chosen;
      });
      panels[chosen].dispatchEvent(new Event("open"));
    }),
  );
}

function goToSearch(event) {
  const root = event.target.closest(".corpus") ?? document.querySelector(".corpus");
  event.preventDefault();
  root.querySelector(".tabs button").click();
  root.scrollIntoView();
  root.querySelector("[type=search]").focus({ preventScroll: true });
}

const { corpora, readings } = JSON.parse(document.getElementById("data").textContent);
document.querySelectorAll(".reading").forEach((root, at) => startReading(root, readings[at]));
document.querySelectorAll(".corpus").forEach((root, at) => {
  const page = { corpus: corpora[at], corrections: new Corrections(corpora[at]) };
  startTabs(root);
  startBrowser(root.querySelector(".browser"), page);
  startReview(root.querySelector(".review"), page);
  startDecisionList(root.querySelector(".decisions"), page);
  startSaving(root.querySelector(".saving"), page);
});
if (corpora.length) {
  document.querySelector(".skip").addEventListener("click", goToSearch);
  document.addEventListener("keydown", (event) => event.key === "/" && isShortcut(event) && goToSearch(event));
}
