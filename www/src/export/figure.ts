// A figure that stands alone in a slide: a heading, the picture, its legend and a note.

import type { Measure } from "../layout/text";
import { type Copy, copyOf, shape } from "./copy";

export interface Figure {
  title: string;
  /** What the figure shows, and how to read it. */
  notes: string[];
  /** One under the other. */
  pictures: Element[];
  legends: Element[];
  measure: Measure;
}

const MARGIN = 20;
/** Browsers refuse a larger canvas. */
const LONGEST_SIDE = 16_000;

function wrapped(text: string, width: number, font: string, measure: Measure): string[] {
  const lines = [""];
  for (const { segment } of new Intl.Segmenter("en", { granularity: "word" }).segment(text)) {
    const longer = lines.at(-1) + segment;
    if (/[\p{L}\p{N}]/u.test(segment) && measure(longer, font) > width) lines.push(segment);
    else lines.splice(-1, 1, longer);
  }
  return lines;
}

function compose({ title, notes, pictures, legends, measure }: Figure): Copy {
  const page = getComputedStyle(document.body);
  const colour = (name: string): string => page.getPropertyValue(name);
  const [copies, keys] = [pictures.map(copyOf), legends.map(copyOf)];
  const keysWidth = keys.reduce((sum, key) => sum + key.width + MARGIN, -MARGIN);
  const inner = Math.ceil(Math.max(340, keysWidth, ...copies.map((copy) => copy.width)));
  const parts: SVGElement[] = [];
  let y = MARGIN;
  const write = (text: string, size: number, weight: number, fill: string): void => {
    for (const line of wrapped(text, inner - 8, `${weight} ${size}px`, measure)) {
      y += size * 1.4;
      parts.push(
        shape(
          "text",
          { x: MARGIN, y: y - 0.4 * size, "font-size": size, "font-weight": weight, fill },
          line,
        ),
      );
    }
  };
  const put = ({ element }: Copy, x: number): void => {
    parts.push(shape("g", { transform: `translate(${x} ${y})` }, element));
  };

  write(title, 17, 600, colour("--ink"));
  for (const copy of copies) {
    y += 8;
    put(copy, MARGIN);
    y += copy.height;
  }
  y += 10;
  keys.reduce((x, key) => {
    put(key, x);
    return x + key.width + MARGIN;
  }, MARGIN);
  y += keys.length > 0 ? 24 : 0;
  for (const note of notes) write(note, 12, 400, colour("--muted"));

  const [width, height] = [inner + 2 * MARGIN, Math.ceil(y + MARGIN)];
  const paper = shape("rect", { width, height, fill: colour("--surface") });
  const attributes = {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": page.fontFamily,
  };
  return {
    element: shape("svg", attributes, shape("title", {}, title), paper, ...parts),
    width,
    height,
  };
}

function serialised({ element }: Copy): Blob {
  return new Blob([new XMLSerializer().serializeToString(element)], { type: "image/svg+xml" });
}

export function asSvg(figure: Figure): Blob {
  return serialised(compose(figure));
}

export async function asPng(figure: Figure): Promise<Blob> {
  const copy = compose(figure);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(serialised(copy)) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2.5, LONGEST_SIDE / Math.max(copy.width, copy.height));
  const canvas = new OffscreenCanvas(
    Math.round(scale * copy.width),
    Math.round(scale * copy.height),
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
