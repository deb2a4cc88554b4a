// The state in the page's address. docs/formats.md defines the format.
const VERSION = "1";
const MAX_LENGTH = 20_000;

// The rank comes last, so that a link that was cut short is always seen to be damaged.
export function toLink({ points, sigma2, rank }) {
  return `#v=${VERSION}&points=${points.join(";")}&sigma2=${sigma2}&rank=${rank}`;
}

// Returns the state, or nothing for an ordinary anchor. Throws with the reason if it is damaged.
export function fromLink(hash, limits) {
  if (!/[=&]|%3D/i.test(hash)) return undefined;
  if (hash.length > MAX_LENGTH) throw new Error(`it is longer than ${MAX_LENGTH} characters`);
  const fields = new URLSearchParams(hash.slice(1));
  const field = (name) => {
    if (fields.getAll(name).length !== 1) throw new Error(`“${name}” is missing or repeated`);
    return fields.get(name);
  };
  const number = (name, text, least, most) => {
    const value = /^[-+.\de ]*\d\.?$/i.test(text) ? Number(text.replace(/e /i, "e+")) : NaN; // "+" arrives as " ";
    if (value >= least && value <= most) return value;
    throw new Error(`${name} must be from ${least} to ${most}, and is “${text.slice(0, 30)}”`);
  };

  if (field("v") !== VERSION) throw new Error(`this page reads only version ${VERSION} links`);
  const pairs = field("points").split(";").map((pair) => pair.split(","));
  if (pairs.length > limits.points) throw new Error(`it has more than ${limits.points} points`);
  if (pairs.some((pair) => pair.length !== 2)) throw new Error("a point lacks two coordinates");
  if (!/^[012]$/.test(field("rank"))) throw new Error("the rank must be 0, 1 or 2");
  const most = limits.coordinate;
  return {
    points: pairs.map((pair) => pair.map((text) => number("a coordinate", text, -most, most))),
    sigma2: number("σ²", field("sigma2"), 0, limits.sigma2),
    rank: Number(field("rank")),
  };
}
