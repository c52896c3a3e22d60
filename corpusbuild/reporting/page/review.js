// The review of the random sample. `review.py` gives the same figures once the verdicts are applied.

const EACH_TAIL = 0.025;

// Of at least so many successes.
function binomialTail(successes, trials, chance) {
  let [logChoices, tail] = [0, 0];
  for (let count = trials; count >= successes; count--) {
    tail += Math.exp(logChoices + count * Math.log(chance) + (trials - count) * Math.log1p(-chance));
    logChoices += Math.log(count / (trials - count + 1));
  }
  return tail;
}

// Clopper and Pearson's, by bisection.
function lowerBound(successes, trials) {
  let [low, high] = [0, 1];
  while (successes && high - low > 1e-13) {
    const middle = (low + high) / 2;
    if (binomialTail(successes, trials, middle) < EACH_TAIL) low = middle;
    else high = middle;
  }
  return low;
}

function precisionText(right, judged) {
  const percent = (thousandths) => `${(thousandths / 10).toFixed(1)}%`;
  const low = Math.floor(1000 * lowerBound(right, judged));
  const high = Math.ceil(1000 * (1 - lowerBound(judged - right, judged)));
  return `${percent(Math.round((1000 * right) / judged))} (95% confidence interval ${percent(low)} to ${percent(high)})`;
}

function startReview(panel, page) {
  const { corpus, corrections } = page;
  const { sample } = corpus.review;
  const [current, estimate, back, forward] = [".current", ".estimate", ".back", ".forward"].map((selector) =>
    panel.querySelector(selector),
  );
  // No passage can be skipped, so the review goes on at the first gap.
  const judged = () => [...corrections.verdicts, null].indexOf(null);
  let [place, passage] = [judged(), null];

  function goTo(next) {
    place = Math.max(0, Math.min(next, judged()));
    const drawn = sample[place];
    passage = drawn && new PassageRow(drawn, page, { placeInSample: place, onDecided: () => move(1) });
    const heading = drawn ? `Passage ${number(place + 1)} of ${number(sample.length)}: ${drawn.title}` : "The review is complete.";
    current.replaceChildren(element("h3", { tabIndex: -1 }, heading), passage?.element ?? "");
    giveTabStop(current, current.lastElementChild);
    refresh();
  }

  function move(step) {
    goTo(place + step);
    current.lastElementChild.focus();
  }

  function refresh() {
    const count = judged();
    const right = corrections.verdicts.filter(Boolean).length;
    const given = corrections.verdicts.filter((verdict) => verdict !== null).length;
    const unfinished = given ? `Unfinished: ${number(given)} of ${number(sample.length)} judged.` : "";
    const isComplete = count > 0 && count === sample.length;
    estimate.textContent = isComplete ? `Precision ${precisionText(right, count)}: ${number(right)} of ${number(count)} right.` : unfinished;
    panel.querySelector("progress").value = given;
    [back.disabled, forward.disabled] = [place === 0, place >= count];
    passage?.refresh();
  }

  back.addEventListener("click", () => move(-1));
  forward.addEventListener("click", () => move(1));
  panel.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && isShortcut(event)) move(step);
  });
  corrections.addEventListener("change", () => (place > judged() ? goTo(place) : refresh()));
  panel.addEventListener("open", () => current.lastElementChild.focus());
  goTo(place);
}
