// The search page. Needs MiniSearch, sections.js, mark.js and common.js.
{
  const GREEK = { lambda: "λ", sigma: "σ", mu: "μ", epsilon: "ε", theta: "θ", tau: "τ", omega: "ω", eta: "η", phi: "φ" };
  // A label such as I.12.8, a number such as 1.3 or 4/5, a Greek letter, or a word or name.
  const tokenize = (text) => text.toLowerCase().replace(/['’]s\b/g, "").match(/i\.12\.\w+|\d+(?:[./]\d+)?|[α-ω]|[a-z]+(?:_[a-z]{2,})*/g) ?? [];
  const isWord = (term) => /^[a-z]{4,}$/.test(term);
  const index = new MiniSearch({ fields: ["title", "text"], tokenize });
  index.addAll(SECTIONS.map((section, id) => ({ id, ...section })));

  function search(query) {
    const words = tokenize(query).map((word) => GREEK[word] ?? word);
    const phrase = finder([words.join(" ")]);
    // Without its ending, a word finds its relatives: "denoising" finds "denoiser".
    const stems = words.map((word) => (isWord(word) ? word.replace(/^(.{4,}?)(ing|ers?|ed)$|^(.*[^s])s$/, "$1$3") : word));
    const hits = index.search(stems.join(" "), { prefix: (term, i) => isWord(words[i]), combineWith: "AND", boost: { title: 2 } });
    const found = hits.map(({ id, score, terms }) => {
      const section = SECTIONS[id];
      const hasPhrase = words.length > 1 && phrase.test(`${section.title} ${section.text}`);
      return { ...section, score, hasPhrase, terms: hasPhrase ? [words.join(" ")] : terms };
    });
    // Scattered words count only if the phrase itself is nowhere.
    const best = found.some((hit) => hit.hasPhrase) ? found.filter((hit) => hit.hasPhrase) : found;
    return best.sort((a, b) => a.reference - b.reference || b.score - a.score);
  }

  function result({ chapter, title, text, page, anchor, terms }) {
    const pattern = finder(terms);
    const start = text.lastIndexOf(" ", text.search(pattern) - 70) + 1;
    const end = text.indexOf(" ", start + 200);
    const excerpt = `${start ? "…" : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)}…`}`;
    const href = `${page}?${new URLSearchParams(terms.map((term) => ["mark", term]))}#${anchor}`;
    const link = make("a", { href }, ...marked(title === chapter ? title : `${chapter} › ${title}`, pattern));
    return make("li", {}, link, make("p", {}, ...marked(excerpt, pattern)));
  }

  const input = document.querySelector("#search input");
  const show = () => {
    const found = input.value.trim() ? search(input.value) : [];
    const count = `${found.length || "No"} section${found.length === 1 ? "" : "s"} found.`;
    document.getElementById("found").textContent = input.value.trim() ? count : "";
    document.getElementById("results").replaceChildren(...found.map(result));
  };
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.oninput = () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
    show();
  };
  show();
}
