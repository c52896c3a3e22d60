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

class Corrections extends EventTarget {
  #corpus;
  #applied;
  // By a passage's key. Null takes an applied decision back.
  #changes;
  // By a sample's corpus, then by the place in the sample.
  #verdicts;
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
    const key = keyOf(quoted);
    return this.#changes.has(key) ? this.#changes.get(key) : (this.#applied.get(key) ?? null);
  }

  isPending(quoted) {
    return this.#changes.has(keyOf(quoted));
  }

  get decisions() {
    return [...new Map([...this.#applied, ...this.#changes]).values()].filter(Boolean);
  }

  get pendingChanges() {
    return this.#changes.size;
  }

  get hasPendingVerdicts() {
    return this.verdicts.some((verdict, at) => verdict !== (this.#corpus.review.sample[at].is_right ?? null));
  }

  // For each passage of the random sample: true, false, or null while it is not judged.
  get verdicts() {
    const { corpus, sample } = this.#corpus.review;
    const given = this.#verdicts[corpus] ?? {};
    return sample.map((drawn, at) => (at in given ? given[at] : (drawn.is_right ?? null)));
  }

  // An edit says that the passage is right as edited, so accepting it leaves the edit.
  accept(quoted, placeInSample) {
    const present = this.decisionOn(quoted);
    this.#decide(quoted, present?.decision === "edit" ? present : this.#decision("accept", quoted), placeInSample);
  }

  reject(quoted, placeInSample) {
    this.#decide(quoted, this.#decision("reject", quoted), placeInSample);
  }

  edit(quoted, [source, target], placeInSample) {
    const isChanged = source !== quoted.source || target !== quoted.target;
    const decision = this.#decision(isChanged ? "edit" : "accept", quoted);
    if (source !== quoted.source) decision.new_source = source;
    if (target !== quoted.target) decision.new_target = target;
    this.#decide(quoted, decision, placeInSample);
  }

  // Goes back to the applied decision, and from that to none.
  undo(quoted) {
    this.#decide(quoted, this.isPending(quoted) ? (this.#applied.get(keyOf(quoted)) ?? null) : null);
  }

  get file() {
    const { applied, review } = this.#corpus;
    const verdicts = this.verdicts;
    const sample = review.sample.map((drawn, at) => ({ ...drawn, is_right: verdicts[at] }));
    const isBegun = verdicts.some((verdict) => verdict !== null) || review.corpus === applied.review?.corpus;
    return {
      format_version: applied.format_version,
      langs: applied.langs,
      decisions: this.decisions,
      review: isBegun ? { ...review, sample } : applied.review,
    };
  }

  #decision(decision, { title, source, target }) {
    return { decision, title, source, target };
  }

  // Only the review gives a first verdict. A later change of mind counts wherever it is made.
  #decide(quoted, decision, placeInSample) {
    const key = keyOf(quoted);
    if (areSameDecision(decision, this.#applied.get(key))) this.#changes.delete(key);
    else this.#changes.set(key, decision);
    const { corpus, sample } = this.#corpus.review;
    const verdicts = this.verdicts;
    sample.forEach((drawn, at) => {
      if (keyOf(drawn) === key && (at === placeInSample || verdicts[at] !== null)) {
        this.#verdicts[corpus] ??= {};
        this.#verdicts[corpus][at] = decision && decision.decision !== "reject" && haveSameTexts(decision, drawn);
      }
    });
    this.#store();
    this.dispatchEvent(new Event("change"));
  }

  #load() {
    let stored = null;
    try {
      stored = JSON.parse(localStorage.getItem(this.#corpus.storageKey));
    } catch {
      this.isStored = false;
    }
    const changes = stored?.changes ?? [];
    this.#changes = new Map(changes.filter(([key, own]) => !areSameDecision(own, this.#applied.get(key))));
    this.#verdicts = stored?.verdicts ?? {};
  }

  #store() {
    const stored = { changes: [...this.#changes], verdicts: this.#verdicts };
    try {
      localStorage.setItem(this.#corpus.storageKey, JSON.stringify(stored));
    } catch {
      this.isStored = false;
    }
  }
}
