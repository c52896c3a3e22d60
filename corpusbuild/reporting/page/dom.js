// Making elements, and moving among them. Corpus text enters the page as text nodes only.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function number(value) {
  return value.toLocaleString("en");
}

function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function command(text) {
  return element("code", { className: "command" }, text);
}

function shellQuoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function isShortcut(event) {
  const isTyping = event.target.matches("textarea, select, [type=search]");
  return !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey;
}

// Gives Tab one stop among the items, however many there are, with the controls inside that one.
function giveTabStop(container, item) {
  const withControls = (own) => (own ? [own, ...own.querySelectorAll("a, button")] : []);
  for (const own of withControls(container.querySelector(".tab-stop"))) {
    own.tabIndex = -1;
    own.classList.remove("tab-stop");
  }
  for (const own of withControls(item)) own.tabIndex = 0;
  item?.classList.add("tab-stop");
}

// The arrows, Home and End move among the items, which have a tabIndex of -1.
function moveByArrows(container, selector) {
  container.addEventListener("focusin", (event) => {
    const item = event.target.closest(selector);
    if (item) giveTabStop(container, item);
  });
  container.addEventListener("keydown", (event) => {
    const items = [...container.querySelectorAll(selector)];
    const at = items.indexOf(event.target.closest(selector));
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: items.length - 1 }[event.key];
    if (isShortcut(event) && items[next]) {
      event.preventDefault();
      items[next].focus();
    }
  });
}
