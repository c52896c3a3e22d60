// The systems' translations of one article, in order, with their differences marked. `reading.py` makes the data.

// A word, a Han character or kana, a run of spaces, or any other character.
const PIECE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|\s+|(?:(?![\p{Script=Han}])[\p{L}\p{M}\p{N}])+|./gu;

// For each piece: whether it lies on a longest subsequence that the other text has too.
function sharedPieces(pieces, others) {
  const lengths = Array.from({ length: pieces.length + 1 }, () => new Uint16Array(others.length + 1));
  for (let i = pieces.length - 1; i >= 0; i--) {
    for (let j = others.length - 1; j >= 0; j--) {
      lengths[i][j] = pieces[i] === others[j] ? lengths[i + 1][j + 1] + 1 : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
    }
  }
  let j = 0;
  return pieces.map((piece, i) => {
    while (j < others.length && piece !== others[j] && lengths[i][j + 1] > lengths[i + 1][j]) j++;
    if (piece !== others[j]) return false;
    j++;
    return true;
  });
}

// The text as nodes. What any of the other texts lacks is marked.
function withDifferences(text, otherTexts) {
  const wordsOf = (own) => [...own.matchAll(PIECE)].filter(([piece]) => piece.trim());
  const words = wordsOf(text);
  const spelled = (found) => found.map(([piece]) => piece);
  const shared = otherTexts.map((other) => sharedPieces(spelled(words), spelled(wordsOf(other))));
  const differs = words.map((_, at) => shared.some((own) => !own[at]));
  const nodes = [];
  let done = 0;
  words.forEach(({ 0: piece, index }, at) => {
    if (differs[at] && !differs[at - 1]) nodes.push(text.slice(done, (done = index)));
    if (differs[at] && !differs[at + 1]) nodes.push(element("mark", {}, text.slice(done, (done = index + piece.length))));
  });
  return [...nodes, text.slice(done)];
}

function startReading(root, { languages, systems, articles, mostDifferent }) {
  const [choice, against, view] = [".article", ".against", ".passages"].map((selector) => root.querySelector(selector));
  const names = ["Reference", ...systems];
  const [source, target] = languages.map((code) => code.replaceAll("_", "-"));
  const option = (label, value) => element("option", { value }, label);
  const differing = systems.length > 1 ? "the systems differ most" : "the system differs most from the reference";
  choice.append(...articles.map(({ title }, at) => option(title, at)));
  if (mostDifferent.length) choice.prepend(option(`The passages where ${differing}`, "most"));
  choice.value = 0;
  against.append(...names.map((name, at) => option(at ? name : "the reference", at)));
  against.value = Number(systems.length > 1);

  function passageOf([, sourceText, ...texts]) {
    const base = Number(against.value);
    const lines = texts.flatMap((text, at) => {
      // The system that the others are held against shows what they have changed.
      const others = !at ? [] : at === base ? texts.slice(1) : [texts[base]];
      const className = at ? "" : "reference";
      return [
        element("dt", { className }, names[at]),
        element("dd", { className, dir: "auto", lang: target }, ...withDifferences(text, others)),
      ];
    });
    const opening = [element("dt", {}, "Source"), element("dd", { dir: "auto", lang: source }, sourceText)];
    return element("dl", { className: "example" }, ...opening, ...lines);
  }

  function inOrder({ rows }) {
    return rows.flatMap((row, at) => [row[0] !== rows[at - 1]?.[0] && element("h4", { dir: "auto" }, row[0]), passageOf(row)]);
  }

  function withItsArticle([article, place]) {
    const link = element("a", { href: "#comparison" }, articles[article].title);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      choice.value = article;
      show();
      const reached = view.querySelectorAll(".example")[place];
      reached.classList.add("reached");
      view.scrollTop = reached.offsetTop - view.clientHeight / 3;
      view.focus({ preventScroll: true });
    });
    return [element("h4", { dir: "auto" }, link), passageOf(articles[article].rows[place])];
  }

  function show() {
    const nodes = choice.value === "most" ? mostDifferent.flatMap(withItsArticle) : inOrder(articles[choice.value]);
    view.replaceChildren(...nodes.filter(Boolean));
  }

  choice.addEventListener("change", () => {
    show();
    view.scrollTop = 0;
  });
  against.addEventListener("change", show);
  if (articles.length) show();
}
