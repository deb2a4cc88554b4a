// Reads a number as people type it. The text is parsed here, and never run as code.
//
// Returns {hint} if it cannot be read or could mean two things. Otherwise {value, step, digits, cut,
// name}: step is the place value of the last digit (0 for anything exact), digits counts the
// significant ones, cut says that it trailed off in dots, and name is what stood before an "=".
function readNumber(typed) {
  const text = typed
    .replace(/[⁻⁺]?[⁰¹²³⁴-⁹]+/g, "^($&)") // or 2² would become 22
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–—‐]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/\*\*/g, "^")
    .replace(/[×·⋅∗]|x(?=\s*[\d(])/g, "*")
    .replace(/sqrt/g, "√")
    .replace(/。/g, ".")
    .replace(/[[{]/g, "(")
    .replace(/[\]}]/g, ")");
  // In a chain such as "g = 4/13 ≈ 0.308", names are passed over and the numbers must agree.
  const links = text.split(/[=≈~≃≅∼]+/).map((link) => link.trim());
  const isName = (link, i) => i < links.length - 1 && (!link || /\p{L}/u.test(link.replace(/exp|tanh|ln|e/g, "")));
  try {
    const numbers = links.filter((link, i) => !isName(link, i)).map(readExpression);
    const [best] = [...numbers].sort((a, b) => a.step - b.step);
    if (numbers.every(({ value, step, cut }) => Math.abs(value - best.value) <= step / (cut ? 1 : 2) + 1e-9 * Math.abs(value))) {
      return { ...best, name: links.find(isName) };
    }
    return { hint: "Those are not equal. Check them, and type just one." };
  } catch (error) {
    return { hint: error.message };
  }
}

function readExpression(link) {
  const unreadable = new Error("Type one number, as a decimal such as 0.75, a fraction such as 3/4 or a sum such as 3/(1 + 3).");
  const ambiguous = new Error("That could mean two things. Add brackets.");
  const cut = /\.{2,}$/.test(link);
  const text = link.replace(/\.+$/, "").replace(/(\d)\s*([.,])\s*(?=\d)/g, "$1$2");
  const [, thousands] = /(?:^|[^\d.,])([1-9]\d{0,2},\d{3})(?![\d,])/.exec(text) ?? [];
  if (thousands) {
    throw new Error(`That comma could mean two things. Type ${thousands.replace(",", ".")} or ${thousands.replace(",", "")}.`);
  }
  // 4.(6) may be a repeating decimal, and 0.31 (4/13) one number written twice.
  if (/(?:[.,]\d*|\d\s+)\([\d.,/ ]+\)/.test(text)) throw new Error("That could mean two things. Type one number, or put * before the bracket.");
  const tokens = text.replaceAll(",", ".").match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|exp|tanh|ln|\S/g) ?? [];
  const functions = { exp: Math.exp, tanh: Math.tanh, ln: Math.log };
  let at = 0;
  const take = (token) => tokens[at] === token && ++at;
  const isWhole = (i) => /^\d+$/.test(tokens[i]);

  function sum() {
    let value = product();
    for (;;) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  }

  function product() {
    let [value, divided] = [signed(), false];
    for (;;) {
      const isImplied = ["(", "√", "e", ...Object.keys(functions)].includes(tokens[at]);
      if (divided && (isImplied || tokens[at] === "/")) throw ambiguous; // 1/2√2, or 4/5/6
      if (take("/")) [value, divided] = [value / signed(), true];
      else if (take("*") || isImplied) value *= signed();
      else return value;
    }
  }

  function signed() {
    if (take("-")) return -signed();
    take("+");
    const base = atom();
    const value = take("^") ? base ** signed() : base;
    return take("%") ? value / 100 : value;
  }

  function atom() {
    if (take("√")) {
      const isBare = tokens[at] !== "(";
      const value = Math.sqrt(atom());
      if (isBare && tokens[at] === "/" && Number.isInteger(value)) throw ambiguous; // √1/2
      return value;
    }
    if (take("e")) {
      if (tokens[at] !== "^") throw unreadable; // or a half-typed 1e-3 would be read
      return Math.E;
    }
    if (tokens[at] in functions) {
      const apply = functions[tokens[at++]];
      if (tokens[at] !== "(") throw ambiguous; // tanh 1/2
      return apply(atom());
    }
    if (take("(")) {
      const value = sum();
      if (!take(")")) throw unreadable;
      return value;
    }
    if (!/^\.?\d/.test(tokens[at])) throw unreadable;
    const [whole, top, , bottom] = tokens.slice(at, at + 4).map(Number);
    const isMixed = isWhole(at) && isWhole(at + 1) && tokens[at + 2] === "/" && isWhole(at + 3) && top < bottom;
    at += isMixed ? 4 : 1;
    return isMixed ? whole + top / bottom : whole;
  }

  const value = sum();
  if (at < tokens.length || !Number.isFinite(value)) throw unreadable;
  // Only a plain decimal may have been rounded. So may 31%, 308/1000 and 3.1 × 10^-1.
  const plain = /^[-+]?(\d*)\.?(\d*)(?:e[-+]?\d+|\*10\^[-+]?\d+|\/100+|%)?$/.exec(tokens.join("").replace(/[()]/g, ""));
  const digits = plain && !/\d \d/.test(text) ? (plain[1] + plain[2]).replace(/^0+/, "") : "";
  return { value, step: digits && value ? Math.abs(value) / Number(digits) : 0, digits: digits.length, cut };
}
