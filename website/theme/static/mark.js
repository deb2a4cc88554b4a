// Marks what was searched for: in an excerpt, or on arrival in the section that was found.
// Needs common.js.

// Matches any of the terms as a whole word or number, so that 1.3 is not found in 1.395.
function finder(terms) {
  const literally = (word) => word.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
  const escaped = terms.map((term) => term.split(" ").map(literally).join("(?:['’]s?)?[\\s-]+"));
  const whole = escaped.map((term) => (/^[a-z\d]/i.test(term) ? `\\b${term}(?![a-z\\d]|\\.\\d)` : term));
  return new RegExp(`(${whole.join("|")})`, "iu");
}

const marked = (text, pattern) => text.split(pattern).map((part, i) => (i % 2 ? make("mark", {}, part) : part));

{
  const terms = new URLSearchParams(location.search).getAll("mark").filter(Boolean);
  const section = document.getElementById(location.hash.slice(1))?.closest("section, dl");
  if (terms.length && section) {
    const pattern = finder(terms);
    const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (text.parentElement.closest("section, dl.py") !== section) continue;
      if (text.parentElement.closest(".math, .figure, .plumbing, script, .headerlink")) continue;
      if (pattern.test(text.data)) text.replaceWith(...marked(text.data, pattern));
    }
    for (const formula of section.querySelectorAll(".math[data-text]")) {
      formula.classList.toggle("marked", formula.closest("section, dl.py") === section && pattern.test(formula.dataset.text));
    }
    const first = section.querySelector("mark, .marked");
    first?.closest("details")?.setAttribute("open", "");
    document.fonts.ready.then(() => first?.scrollIntoView({ block: "center" }));
  }
}
