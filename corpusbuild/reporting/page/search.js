// Finding articles, whatever the case, accents or Chinese script. `folding.py` makes the table.

const Rank = { TITLE: 0, TITLE_WORDS: 1, TITLE_PARTS: 2, TEXT: 3 };

class Search {
  #table;
  #folded = new WeakMap();

  constructor(table) {
    this.#table = table;
    this.query = "";
  }

  set query(typed) {
    this.phrase = this.#fold(typed).trim().replace(/\s+/g, " ");
    this.words = this.#wordsOf(typed);
  }

  // Titles come before texts, and whole words before parts of them.
  ranked(pairs) {
    if (!this.phrase) return pairs;
    const found = pairs.map((pair) => ({ pair, rank: this.#rankOf(pair) })).filter(({ rank }) => rank !== null);
    return found.sort((one, other) => one.rank - other.rank).map(({ pair }) => pair);
  }

  isInTitle(pair) {
    return this.#titleRank(pair) !== null;
  }

  // The text as nodes, with what was searched for marked.
  marked(text) {
    if (!this.phrase || !this.#fold(text).includes(this.phrase)) return [text];
    const letters = [...text];
    const pieces = letters.map((letter) => this.#fold(letter));
    const owners = pieces.flatMap((piece, at) => Array(piece.length).fill(at));
    const folded = pieces.join("");
    const nodes = [];
    let done = 0;
    for (let at = folded.indexOf(this.phrase); at >= 0; at = folded.indexOf(this.phrase, at + this.phrase.length)) {
      const [start, end] = [Math.max(owners[at], done), owners[at + this.phrase.length - 1] + 1];
      nodes.push(letters.slice(done, start).join(""), element("mark", {}, letters.slice(start, end).join("")));
      done = end;
    }
    return [...nodes, letters.slice(done).join("")];
  }

  #fold(text) {
    return text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[^\0-\x7f]/gu, (letter) => this.#table[letter] ?? letter);
  }

  #wordsOf(text) {
    return this.#fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  }

  #remembered(key, make) {
    if (!this.#folded.has(key)) this.#folded.set(key, make());
    return this.#folded.get(key);
  }

  #rankOf(pair) {
    return this.#titleRank(pair) ?? (pair.rows && this.#textOf(pair).includes(this.phrase) ? Rank.TEXT : null);
  }

  #titleRank(pair) {
    if (!this.words.length) return null;
    const titles = this.#remembered(pair.titles, () => pair.titles.map((title) => this.#wordsOf(title)));
    const hasEvery = (has) => titles.some((words) => this.words.every((word) => has(words, word)));
    if (titles.some((words) => words.join("") === this.words.join(""))) return Rank.TITLE;
    if (hasEvery((words, word) => words.includes(word))) return Rank.TITLE_WORDS;
    return hasEvery((words, word) => words.join("").includes(word)) ? Rank.TITLE_PARTS : null;
  }

  #textOf(pair) {
    const textsOf = (row) => (row.link ? [...row.sections, ...editedTexts(row.link.quoted)] : row.sides.flat(2));
    return this.#remembered(pair.rows, () => this.#fold(pair.rows.flatMap(textsOf).join("\n")));
  }
}
