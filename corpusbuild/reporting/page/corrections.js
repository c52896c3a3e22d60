// The reader's decisions: those that `clean` has applied, and the changes to them, which the browser keeps.
// A passage is quoted as in the file that `corrections.py` reads.

function keyOf(quoted) {
  return JSON.stringify([quoted.source, quoted.target]);
}

function editedTexts(quoted) {
  return [quoted.new_source ?? quoted.source, quoted.new_target ?? quoted.target];
}

function haveSameTexts(one, other) {
  return JSON.stringify(editedTexts(one)) === JSON.stringify(editedTexts(other));
}

function areSameDecision(one, other) {
  return one && other ? one.decision === other.decision && haveSameTexts(one, other) : !one && !other;
}

function inForce(decision) {
  return decision && decision.decision !== "undo" ? decision : null;
}

function isFinished(review) {
  return Boolean(review?.sample.length) && review.sample.every((drawn) => typeof drawn.is_right === "boolean");
}

function byTime(one, other) {
  return (one.time ?? 0) - (other.time ?? 0);
}

class Corrections extends EventTarget {
  #corpus;
  // These four are by a passage's key. A decision may be an "undo", which takes the earlier ones back.
  #applied;
  #changes;
  // The changes that later ones have replaced, from the oldest on.
  #history;
  // The texts in an editor that is still open.
  #drafts;
  // The reviews that have verdicts from this browser, whole, since the next page may have another sample.
  #reviews;
  isStored = true;

  constructor(corpus) {
    super();
    this.#corpus = corpus;
    this.#applied = new Map(corpus.applied.decisions.map((own) => [keyOf(own), own]));
    this.#load();
    // Another tab may show the same corpus.
    window.addEventListener("storage", (event) => {
      if (event.key !== corpus.storageKey) return;
      this.#load();
      this.dispatchEvent(new Event("change"));
    });
  }

  decisionOn(quoted) {
    return inForce(this.#latest(keyOf(quoted)));
  }

  isPending(quoted) {
    const key = keyOf(quoted);
    return !areSameDecision(inForce(this.#latest(key)), inForce(this.#applied.get(key)));
  }

  get decisions() {
    return this.#withUndone.filter(inForce);
  }

  get pendingChanges() {
    return [...this.#changes.values()].filter((own) => this.isPending(own)).length;
  }

  get hasPendingVerdicts() {
    return this.#reviews.length > 0;
  }

  // For each passage of the random sample: true, false, or null while it is not judged.
  get verdicts() {
    const { corpus, sample } = this.#corpus.review;
    const given = this.#reviews.findLast((review) => review.corpus === corpus)?.sample;
    return sample.map((drawn, at) => (given?.[at] ?? drawn).is_right ?? null);
  }

  // An edit says that the passage is right as edited, so accepting it leaves the edit.
  accept(quoted, placeInSample) {
    const present = this.decisionOn(quoted);
    this.#decide(present?.decision === "edit" ? present : this.#decision("accept", quoted), placeInSample);
  }

  reject(quoted, placeInSample) {
    this.#decide(this.#decision("reject", quoted), placeInSample);
  }

  edit(quoted, [source, target], placeInSample) {
    const isChanged = source !== quoted.source || target !== quoted.target;
    const decision = this.#decision(isChanged ? "edit" : "accept", quoted);
    if (source !== quoted.source) decision.new_source = source;
    if (target !== quoted.target) decision.new_target = target;
    this.#decide(decision, placeInSample);
  }

  // Goes back one decision at a time, and at last to none. Only in the review does it take a verdict back.
  undo(quoted, placeInSample) {
    const key = keyOf(quoted);
    const before = this.#history.get(key)?.pop() ?? (this.isPending(quoted) ? this.#applied.get(key) : null);
    const decision = before ?? this.#decision("undo", quoted);
    if (placeInSample !== undefined) this.#judge({ [placeInSample]: null });
    else if (inForce(decision)) this.#judge(this.#verdictsFrom(decision));
    this.#change(decision);
  }

  draftOf(quoted) {
    return this.#drafts.get(keyOf(quoted));
  }

  keepDraft(quoted, texts) {
    if (texts) this.#drafts.set(keyOf(quoted), texts);
    else this.#drafts.delete(keyOf(quoted));
    this.#store();
  }

  get file() {
    const { format_version, langs, review, finished_review } = this.#corpus.applied;
    const reviews = [finished_review, review, ...this.#reviews].filter(Boolean);
    const [latest, finished] = [reviews.at(-1), reviews.findLast(isFinished)];
    return {
      format_version,
      langs,
      time: Date.now(),
      decisions: this.#withUndone,
      review: latest,
      finished_review: finished === latest ? undefined : finished,
    };
  }

  get #withUndone() {
    return [...new Map([...this.#applied, ...this.#changes]).values()];
  }

  #latest(key) {
    return this.#changes.get(key) ?? this.#applied.get(key);
  }

  #decision(decision, { title, source, target }) {
    return { decision, title, source, target };
  }

  #decide(decision, placeInSample) {
    const key = keyOf(decision);
    const present = inForce(this.#latest(key));
    if (present && this.isPending(decision) && !areSameDecision(present, decision)) {
      this.#history.set(key, [...(this.#history.get(key) ?? []), present]);
    }
    this.#judge(this.#verdictsFrom(decision, placeInSample));
    this.#change(decision);
  }

  #change(decision) {
    const key = keyOf(decision);
    // Another machine's clock may be ahead of this one.
    this.#changes.set(key, { ...decision, time: Math.max(Date.now(), (this.#latest(key)?.time ?? 0) + 1) });
    this.#store();
    this.dispatchEvent(new Event("change"));
  }

  // Only the review gives a first verdict. A later change of mind counts wherever it is made.
  #verdictsFrom(decision, placeInSample) {
    const verdicts = this.verdicts;
    const entries = this.#corpus.review.sample.flatMap((drawn, at) =>
      keyOf(drawn) === keyOf(decision) && (at === placeInSample || verdicts[at] !== null)
        ? [[at, decision.decision !== "reject" && haveSameTexts(decision, drawn)]]
        : [],
    );
    return Object.fromEntries(entries);
  }

  #judge(byPlace) {
    if (!Object.keys(byPlace).length) return;
    const { review, applied } = this.#corpus;
    const verdicts = Object.assign(this.verdicts, byPlace);
    const sample = review.sample.map((drawn, at) => ({ ...drawn, is_right: verdicts[at] }));
    const judged = { ...review, sample, time: Math.max(Date.now(), (applied.review?.time ?? 0) + 1) };
    const isReplaced = (own) => own.corpus === review.corpus && own.sample.length === sample.length;
    const finished = this.#reviews.findLast((own) => isFinished(own) && !isReplaced(own));
    this.#reviews = [finished, judged].filter(Boolean);
  }

  #load() {
    let stored = null;
    try {
      stored = JSON.parse(localStorage.getItem(this.#corpus.storageKey));
    } catch {
      this.isStored = false;
    }
    // Release 0.1.0 stored no times, null for an undo, and a review's verdicts without its sample.
    const undone = ([source, target]) => ({ decision: "undo", source, target });
    const changes = (stored?.changes ?? []).map(([key, own]) => [key, { time: 1, ...(own ?? undone(JSON.parse(key))) }]);
    this.#changes = new Map(changes.filter(([key, own]) => byTime(own, this.#applied.get(key) ?? {}) > 0));
    this.#history = new Map((stored?.history ?? []).filter(([key]) => this.#changes.has(key)));
    this.#drafts = new Map(stored?.drafts ?? []);
    this.#reviews = (stored?.reviews ?? []).filter((own) => byTime(own, this.#corpus.applied.review ?? {}) > 0);
    const bare = Object.entries(stored?.verdicts?.[this.#corpus.review.corpus] ?? {});
    this.#judge(Object.fromEntries(bare.filter(([at, verdict]) => verdict !== this.verdicts[at])));
  }

  #store() {
    const stored = { changes: [...this.#changes], history: [...this.#history], drafts: [...this.#drafts] };
    try {
      localStorage.setItem(this.#corpus.storageKey, JSON.stringify({ ...stored, reviews: this.#reviews }));
    } catch {
      this.isStored = false;
    }
  }
}
