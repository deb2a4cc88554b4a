// Shows the variant that the address names, or else the last one seen. Needs common.js, kept.js and answer.js.
const VARIANTS = {};
{
  const [problem, another, which] = [".practice", "#new", "#which"].map((name) => document.querySelector(name));
  const count = Number(problem.dataset.count);
  const asked = () => new URLSearchParams(location.hash.slice(1)).get("variant");
  let shown = 1; // the page is built with the first

  const LAST = `companion-variant 1 ${ROOT.pathname}`;

  async function show() {
    const text = asked();
    const number = Number(text ?? (location.hash ? shown : (kept.get(LAST) ?? 1))); // an ordinary anchor changes nothing
    try {
      if (!Number.isInteger(number) || number < 1 || number > count) throw new Error(`the variants run from 1 to ${count}`);
      if (number !== shown) {
        if (!VARIANTS[number]) await loadScript(`practice/${number}.js`);
        if (asked() !== text) return; // the reader has moved on
        problem.innerHTML = VARIANTS[number];
        problem.querySelectorAll("form").forEach(wireAnswer);
        shown = number;
      }
      if (text === null) history.replaceState(null, "", `#variant=${shown}`);
      kept.set(LAST, shown);
      which.textContent = `Variant ${shown} of ${count}`;
    } catch (error) {
      which.textContent = `Variant ${String(text ?? number).slice(0, 20)} cannot be shown: ${error.message}. This is variant ${shown}.`;
    }
  }

  another.disabled = false;
  another.onclick = () => (location.hash = `variant=${1 + ((shown + Math.floor(Math.random() * (count - 1))) % count)}`);
  addEventListener("hashchange", show);
  show();
}
