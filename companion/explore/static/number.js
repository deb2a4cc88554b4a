// Reads a number as people type it. Returns {value, step, digits} or {hint}, where step is the
// place value of the last digit (0 for a fraction) and digits counts the significant ones.
function readNumber(typed) {
  const scale = /%\s*$/.test(typed) ? 0.01 : 1;
  const text = typed
    .replace(/^[^=]*[=≈]|%\s*$/g, "") // "g = 31%"
    .replace(/[−–—]/g, "-")
    .replace(/[⁄÷]/g, "/")
    .trim()
    .replace(/\s*([-+/.,])\s*/g, "$1");
  if (/(^|[-+/])[1-9]\d{0,2},\d{3}($|\/)/.test(text)) {
    const [decimal, whole] = [text.replace(",", "."), text.replace(",", "")];
    return { hint: `That comma could mean two things. Type ${decimal} or ${whole}.` };
  }
  const parts = text.replaceAll(",", ".").split("/");
  const matches = parts.map((part) => /^[-+]?(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d+))?$/i.exec(part));
  const value = (scale * Number(parts[0])) / Number(parts[1] ?? 1);
  if (parts.length > 2 || matches.includes(null) || !Number.isFinite(value)) {
    return { hint: "Type one number, as a decimal such as 0.75 or a fraction such as 3/4." };
  }
  const [, whole, decimals, exponent = 0] = matches[0];
  return {
    value,
    step: parts.length === 2 ? 0 : scale * 10 ** (exponent - decimals.length),
    digits: (whole + decimals).replace(/^0+/, "").length,
  };
}
