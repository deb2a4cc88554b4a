// A figure as an SVG file, and as a link to its setting. docs/formats.md defines the link.
// Needs figure.js and common.js.
const inAscii = (text) => text.replaceAll("−", "-").replace("°", "");
const slidersOf = (figure) => [...figure.querySelectorAll("[type=range]")];

function addSharing(figure, isReaders) {
  const name = figure.dataset.figure;
  const link = make("a", { textContent: `Link to this setting${isReaders ? ", with the book’s data" : ""}` });
  const status = make("span");
  status.setAttribute("role", "status");
  const update = () => {
    const values = slidersOf(figure).map((input) => `&${input.name}=${inAscii(input.getAttribute("aria-valuetext"))}`);
    link.href = `${location.pathname}#v=1&figure=${name}${values.join("")}`;
  };
  // Not at every step of a slider, which must stay quick.
  figure.addEventListener("change", update);
  figure.addEventListener("input", () => status.firstChild?.remove()); // it spoke of the last setting
  link.onclick = (event) => {
    event.preventDefault();
    update();
    history.replaceState(null, "", link.href);
    status.textContent = "It is in the address bar.";
    navigator.clipboard?.writeText(link.href).then(() => (status.textContent = "Copied."), () => {});
  };
  update();
  const download = make("button", { textContent: "Download SVG", onclick: () => saveFile(`${name}.svg`, asSvg(figure)) });
  const enlarge = make("button", { textContent: "Full screen", hidden: !document.fullscreenEnabled });
  enlarge.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : figure.requestFullscreen());
  figure.onfullscreenchange = () => (enlarge.textContent = document.fullscreenElement ? "Leave full screen" : "Full screen");
  figure.append(make("p", { className: "sharing" }, status, enlarge, download, slidersOf(figure).length ? link : ""));
}

function openFigureLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const figure = [...document.querySelectorAll("[data-figure]")].find((each) => each.dataset.figure === fields.get("figure"));
  if (!figure) return;
  const faults = fields.get("v") === "1" ? [] : ["This page reads only version 1 links."];
  for (const input of faults.length ? [] : slidersOf(figure)) {
    const wanted = parseFloat(fields.get(input.name));
    const gaps = input.dataset.texts.split(" ").map((text) => Math.abs(inAscii(text) - wanted));
    const nearest = gaps.indexOf(Math.min(...gaps));
    if (nearest < 0) faults.push(`The link has no number for ${input.name}.`);
    else moveSlider(input, nearest);
    if (gaps[nearest]) faults.push(`This is the nearest stop to ${wanted}.`);
  }
  figure.querySelector(".sharing span").textContent = faults.join(" ");
  figure.scrollIntoView();
}

// The panels side by side, with the settings under them, and the page's styles written in.
function asSvg(figure) {
  const styles = ["fill", "stroke", "stroke-linecap", "stroke-linejoin", "paint-order", "font-size", "text-anchor", "filter", "image-rendering"];
  const panels = [...figure.querySelectorAll("svg")];
  const { width, height } = panels[0].viewBox.baseVal;
  const drawn = panels.map((panel, i) => {
    const copy = panel.cloneNode(true);
    const originals = panel.querySelectorAll("path, text, image");
    copy.querySelectorAll("path, text, image").forEach((element, j) => {
      const computed = getComputedStyle(originals[j]);
      for (const style of styles) element.style.setProperty(style, computed.getPropertyValue(style));
      if (element.localName === "text") element.style.stroke = "none";
    });
    for (const [name, value] of Object.entries({ x: i * width, width, height })) copy.setAttribute(name, value);
    return new XMLSerializer().serializeToString(copy);
  });
  const items = [...figure.querySelectorAll(".slider, .readouts div")].map(({ children: [name, value] }) => `${name.innerHTML}: ${value.innerHTML}`);
  const { color, backgroundColor } = getComputedStyle(document.body);
  const lines = items.map((item, i) => {
    const [x, y] = [width * (i % panels.length) + 52, height + 20 + 17 * Math.floor(i / panels.length)];
    return `<text x="${x}" y="${y}" font-size="12" fill="${color}">${item}</text>`;
  });
  const size = [width * panels.length, height + 16 + 17 * Math.ceil(items.length / panels.length)];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size.join(" ")}" width="${size[0]}" height="${size[1]}" font-family="sans-serif">
<rect width="100%" height="100%" fill="${backgroundColor}"/>${drawn.join("")}${lines.join("")}</svg>`;
}
