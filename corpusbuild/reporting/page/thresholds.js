// The slider. `thresholds.py` has cleaned the corpus at each of its positions.

// Rounded down, and with the threshold's digits at least, so that a value under a threshold never reads as reaching it.
function shownMeasure(value, threshold) {
  const digits = Math.max(2, String(threshold).split(".")[1]?.length ?? 0);
  const nearest = Number(value.toFixed(digits));
  return (nearest > value ? nearest - 10 ** -digits : nearest).toFixed(digits);
}

class Thresholds extends EventTarget {
  #corpus;
  #controls;
  #measure = null;
  // Null while the threshold is the corpus's own, which may lie between two positions.
  #position = null;

  constructor(controls, corpus) {
    super();
    this.#corpus = corpus;
    this.#controls = controls;
    if (!controls) return;
    const [choice, slider] = [controls.querySelector("select"), controls.querySelector("input")];
    const choose = () => {
      this.#measure = choice.value;
      slider.step = 1 / this.#steps;
      slider.value = corpus.thresholds[this.#measure];
      this.#moveTo(null);
    };
    choice.addEventListener("change", choose);
    slider.addEventListener("input", () => this.#moveTo(Math.round(slider.value * this.#steps)));
    choose();
  }

  wouldKeep(link) {
    if (this.#position === null) return Boolean(link.split);
    return link.turns[this.#measure].filter((position) => position <= this.#position).length % 2 === 1;
  }

  get #steps() {
    return this.#corpus.counts[this.#measure].length - 1;
  }

  #moveTo(position) {
    const { counts, passages, thresholds, cleanCommand } = this.#corpus;
    const present = thresholds[this.#measure];
    const threshold = position === null ? present : position / this.#steps;
    this.#position = threshold === present ? null : position;
    this.#controls.querySelector("output").value = shownMeasure(threshold, present);
    const effect = this.#controls.querySelector(".effect");
    const count = counts[this.#measure][position];
    if (this.#position === null) {
      effect.replaceChildren(`The corpus has ${counted(passages, "passage")}.`);
    } else if (count) {
      const applying = command(`${cleanCommand} --min-${this.#measure} ${threshold}`);
      effect.replaceChildren(`The corpus would have ${counted(count, "passage")}; it has ${number(passages)}. `, applying);
    } else {
      effect.replaceChildren("No passage would be left.");
    }
    this.dispatchEvent(new Event("change"));
  }
}
