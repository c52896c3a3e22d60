// One passage, with the buttons and keys that decide on it.

const DECIDED = { accept: "accepted", reject: "rejected", edit: "edited" };

function sideElement(language, ...children) {
  const side = element("div", { className: "side", lang: language.replaceAll("_", "-") }, ...children);
  side.style.setProperty("--language", JSON.stringify(language));
  return side;
}

function paragraph(...children) {
  return element("p", { dir: "auto" }, ...children);
}

// A decision moves the page, so a double click's second click could press another button or take the focus away.
function ignoreRepeatedClicks() {
  const listening = new AbortController();
  function onMouse(event) {
    if (event.detail <= 1) return listening.abort();
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ["mousedown", "click"]) {
    document.addEventListener(type, onMouse, { capture: true, signal: listening.signal });
  }
}

class PassageRow {
  #quoted;
  #corrections;
  #options;
  #paragraphs = [paragraph(), paragraph()];
  #badge = element("span", { className: "decision" });
  #buttons = {};

  // `facts` and each side's `headings` are nodes. A passage that is being reviewed has a `placeInSample`.
  constructor(quoted, { corpus, corrections }, options = {}) {
    this.#quoted = quoted;
    this.#corrections = corrections;
    this.#options = { facts: [], headings: [], marked: (text) => [text], onDecided() {}, ...options };
    this.languages = corpus.languages;
    const { facts, headings } = this.#options;
    const sides = this.languages.map((language, at) => sideElement(language, headings[at], this.#paragraphs[at]));
    const actions = element("span", { className: "actions" }, ...["Accept", "Reject", "Edit", "Undo"].map(this.#button));
    const footer = element("div", { className: "facts" }, ...facts, actions, this.#badge);
    this.element = element("div", { className: "row linked", tabIndex: -1, role: "group" }, ...sides, footer);
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.refresh();
    if (corrections.draftOf(quoted)) this.#openEditor();
  }

  refresh() {
    const decision = this.#corrections.decisionOn(this.#quoted);
    const isPending = this.#corrections.isPending(this.#quoted);
    const original = [this.#quoted.source, this.#quoted.target];
    this.#texts.forEach((text, at) => {
      const before = text === original[at] ? [] : [element("del", {}, original[at])];
      this.#paragraphs[at].replaceChildren(...this.#options.marked(text), ...before);
    });
    const state = decision ? DECIDED[decision.decision] : "taken back";
    this.#badge.textContent = isPending ? `${state}, not applied yet` : decision ? state : "";
    this.element.dataset.decision = decision?.decision ?? "";
    this.#buttons.u.disabled = !decision && !isPending;
  }

  get #texts() {
    const { source, target } = this.#quoted;
    return editedTexts(this.#corrections.decisionOn(this.#quoted) ?? { source, target });
  }

  #button = (label) => {
    const key = label[0].toLowerCase();
    const button = element("button", { tabIndex: -1, ariaKeyShortcuts: key }, label);
    button.addEventListener("click", () => {
      ignoreRepeatedClicks();
      this.#act(label);
    });
    this.#buttons[key] = button;
    return button;
  };

  #onKey(event) {
    // On a keyboard without Latin letters, the keys in their places serve.
    const key = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    const button = this.#buttons[key.toLowerCase()];
    if (button && !button.disabled && isShortcut(event) && !event.repeat && !this.element.querySelector("form")) {
      event.preventDefault();
      button.click();
    }
  }

  #act(label) {
    const { placeInSample, onDecided } = this.#options;
    this.element.focus({ preventScroll: true });
    if (label === "Edit") return this.#openEditor().focus();
    if (label === "Undo") return this.#corrections.undo(this.#quoted, placeInSample);
    if (label === "Accept") this.#corrections.accept(this.#quoted, placeInSample);
    else this.#corrections.reject(this.#quoted, placeInSample);
    return onDecided();
  }

  // Returns the field of the target. What is typed stays until the edit is kept or cancelled.
  #openEditor() {
    const fields = (this.#corrections.draftOf(this.#quoted) ?? this.#texts).map((value, at) =>
      element("textarea", { value, dir: "auto", rows: 5, ariaLabel: `Text in ${this.languages[at]}` }),
    );
    const cancel = element("button", { type: "button" }, "Cancel");
    const buttons = element("div", { className: "actions" }, element("button", {}, "Keep the edit"), cancel);
    const form = element("form", {}, ...fields, buttons);
    const close = () => {
      this.#corrections.keepDraft(this.#quoted, null);
      form.remove();
      this.element.focus({ preventScroll: true });
    };
    cancel.addEventListener("click", close);
    form.addEventListener("input", (event) => {
      event.target.setCustomValidity("");
      this.#corrections.keepDraft(this.#quoted, fields.map((field) => field.value));
    });
    form.addEventListener("keydown", (event) => {
      event.stopPropagation();
      // An input method uses both keys itself.
      if (event.isComposing) return;
      if (event.key === "Escape") close();
      if (event.key === "Enter" && fields.includes(event.target)) {
        event.preventDefault();
        form.requestSubmit();
      }
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const texts = fields.map((field) => field.value.replace(/[\s\0-\x1f\x85]+/g, " ").trim().normalize());
      fields[texts.indexOf("")]?.setCustomValidity("A side cannot be empty. Reject the passage instead.");
      if (!form.reportValidity()) return;
      close();
      this.#corrections.edit(this.#quoted, texts, this.#options.placeInSample);
      this.#options.onDecided();
    });
    this.element.append(form);
    return fields[1];
  }
}
