// A kept moment as a square picture, to share or save. It has the postcard's words and the wordmark, no more.

import { saveFile } from "./device.js";
import { all, one } from "./page.js";

const SIDE = 1080;
const MARGIN = 80;
const PADDING = 50;
const WIDTH = SIDE - 2 * MARGIN;
const FOOT = 150;
const PAINT = { night: "#1a1030", glow: "#14724f", paper: "#fff5e1", ink: "#271838", soft: "#d8ccf0" };
const WORDMARK_COLOURS = ["#ff93b3", "#7fcdff", "#ffcb5c", "#a3e27e", "#c9a8ff", "#62e0cb", "#ffa577"];
const SERIF = 'ui-serif, "Iowan Old Style", Georgia, "Noto Serif", serif';
const SANS = "system-ui, sans-serif";

/** Lines break between words, and inside one only if it is wider than a line. */
function wrapText(pen, text, width) {
  const fits = (line) => pen.measureText(line.trimEnd()).width <= width;
  const pieces = (text.match(/\S+\s*/g) ?? []).flatMap((word) => (fits(word) ? [word] : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines;
}

/** Each paragraph of the picture, from the top down, with its type at this scale. */
function paragraphsOf(pen, postcard, scale) {
  const paragraph = (selector, style, size, family, width) =>
    all(selector, postcard).map((element) => {
      pen.font = `${style} ${size * scale}px ${family}`;
      const lines = wrapText(pen, element.textContent, width);
      const leading = size * scale * 1.22;
      return { font: pen.font, lines, leading, height: leading * lines.length + 22 * scale };
    });
  return {
    caption: paragraph(".caption", "400", 34, SANS, WIDTH),
    paper: [
      ...paragraph(".subject", "700", 72, SERIF, WIDTH - 2 * PADDING),
      ...paragraph(".rated", "400", 36, SANS, WIDTH - 2 * PADDING),
    ],
    outcome: paragraph(".outcome > :last-child", "700", 54, SERIF, WIDTH - 115),
    rest: [
      ...paragraph("blockquote", "italic 400", 44, SERIF, WIDTH),
      ...paragraph(".footer", "400", 32, SANS, WIDTH),
    ],
  };
}

const heightOf = (paragraphs) => paragraphs.reduce((sum, { height }) => sum + height, 0);

function writeParagraphs(pen, paragraphs, colour, x, top) {
  let y = top;
  pen.fillStyle = colour;
  for (const { font, lines, leading, height } of paragraphs) {
    pen.font = font;
    for (const [at, line] of lines.entries()) pen.fillText(line, x, y + (at + 0.5) * leading);
    y += height;
  }
  return y;
}

function drawFace(pen, face, x, y) {
  pen.fillStyle = getComputedStyle(face).backgroundColor;
  pen.beginPath();
  pen.arc(x, y, 44, 0, 2 * Math.PI);
  pen.fill();
  pen.fillStyle = PAINT.ink;
  pen.font = `700 ${52 - 8 * [...face.textContent].length}px ${SANS}`;
  pen.fillText(face.textContent, x - pen.measureText(face.textContent).width / 2, y + 2);
}

function drawWordmark(pen, name) {
  pen.font = `800 60px ${SERIF}`;
  let x = SIDE - MARGIN - pen.measureText(name).width;
  for (const [at, letter] of [...name].entries()) {
    pen.fillStyle = WORDMARK_COLOURS[at % WORDMARK_COLOURS.length];
    pen.fillText(letter, x, SIDE - FOOT / 2 - 10);
    x += pen.measureText(letter).width;
  }
}

function drawPicture(postcard) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = canvas.getContext("2d");
  pen.textBaseline = "middle";
  const glow = pen.createRadialGradient(SIDE / 2, SIDE * 0.42, 0, SIDE / 2, SIDE * 0.42, SIDE * 0.7);
  glow.addColorStop(0, PAINT.glow);
  glow.addColorStop(1, PAINT.night);
  pen.fillStyle = glow;
  pen.fillRect(0, 0, SIDE, SIDE);

  // The type shrinks until the longest card and quote fit.
  let text;
  let spare = -1;
  for (let scale = 1; spare < 0 && scale > 0.3; scale -= 0.05) {
    text = paragraphsOf(pen, postcard, scale);
    spare = SIDE - MARGIN - FOOT - heightOf(Object.values(text).flat()) - 3 * PADDING;
  }
  const top = writeParagraphs(pen, text.caption, PAINT.soft, MARGIN, MARGIN + spare / 2);
  const paperHeight = heightOf(text.paper) + 2 * PADDING - 20;
  pen.save();
  pen.translate(SIDE / 2, top + paperHeight / 2);
  pen.rotate(-0.022);
  pen.fillStyle = PAINT.paper;
  pen.beginPath();
  pen.roundRect(-WIDTH / 2, -paperHeight / 2, WIDTH, paperHeight, 32);
  pen.fill();
  writeParagraphs(pen, text.paper, PAINT.ink, PADDING - WIDTH / 2, PADDING - paperHeight / 2);
  pen.restore();

  const below = top + paperHeight + PADDING;
  drawFace(pen, one(".face", postcard), MARGIN + 44, below + text.outcome[0].leading / 2);
  const afterOutcome = writeParagraphs(pen, text.outcome, PAINT.paper, MARGIN + 115, below);
  writeParagraphs(pen, text.rest, PAINT.soft, MARGIN, afterOutcome + 20);
  drawWordmark(pen, postcard.dataset.wordmark);
  return canvas;
}

/** Nothing here waits, since Safari opens its share sheet only during the tap. */
export function offerPicture(button) {
  const encoded = drawPicture(button.closest(".postcard")).toDataURL("image/png").split(",")[1];
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  const file = new File([bytes], "parlour.png", { type: "image/png" });
  if (button.dataset.picture === "save") saveFile(file);
  else navigator.share({ files: [file] }).catch(() => {});
}

export const canSharePictures = () =>
  navigator.canShare?.({ files: [new File([], "parlour.png", { type: "image/png" })] }) === true;
