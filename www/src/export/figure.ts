// A figure that stands alone in a slide: a heading, the picture, its legend and a note.

import type { Measure } from "../layout/text";
import { createCanvas, type Extent, fitCanvas, release, SAFE_SIDE } from "./canvas";
import { type Copy, copyOf, type Raster, shape } from "./copy";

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
/** Pixels of a PNG for one of the page, where a canvas can be that large. */
const PNG_SCALE = 2.5;

function wrapped(text: string, width: number, font: string, measure: Measure): string[] {
  const lines = [""];
  for (const { segment } of new Intl.Segmenter("en", { granularity: "word" }).segment(text)) {
    const longer = lines.at(-1) + segment;
    if (/[\p{L}\p{N}]/u.test(segment) && measure(longer, font) > width) lines.push(segment);
    else lines.splice(-1, 1, longer);
  }
  return lines;
}

const isRaster = (mark: SVGElement | Raster): mark is Raster => "pixels" in mark;

function compose({ title, notes, pictures, legends, measure }: Figure): Copy {
  const page = getComputedStyle(pictures[0] ?? document.body);
  const colour = (name: string): string => page.getPropertyValue(name);
  const [copies, keys] = [pictures.map(copyOf), legends.map(copyOf)];
  const keysWidth = keys.reduce((sum, key) => sum + key.width + MARGIN, -MARGIN);
  const inner = Math.ceil(Math.max(340, keysWidth, ...copies.map((copy) => copy.width)));
  const parts: Copy["marks"] = [];
  let y = MARGIN;
  const write = (text: string, size: number, weight: number, fill: string): void => {
    const font = { "font-family": page.fontFamily, "font-size": size, "font-weight": weight };
    for (const line of wrapped(text, inner - 8, `${weight} ${size}px`, measure)) {
      y += size * 1.4;
      parts.push(shape("text", { x: MARGIN, y: y - 0.4 * size, ...font, fill }, line));
    }
  };
  const put = ({ marks }: Copy, x: number): void => {
    for (const mark of marks) {
      parts.push(
        isRaster(mark)
          ? { ...mark, box: { ...mark.box, x: mark.box.x + x, y: mark.box.y + y } }
          : shape("g", { transform: `translate(${x} ${y})` }, mark),
      );
    }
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
  return { marks: [shape("title", {}, title), paper, ...parts], width, height };
}

/** A file of these shapes, whose area `drawn` is shown at the size `shown`. */
function svgFile(shapes: SVGElement[], drawn: Extent, { width, height }: Extent = drawn): Blob {
  const viewBox = `0 0 ${drawn.width} ${drawn.height}`;
  const svg = shape("svg", { width, height, viewBox }, ...shapes);
  // Whole pixels change the proportions a little, and bitmaps are stretched in the same way.
  if (width !== drawn.width) svg.setAttribute("preserveAspectRatio", "none");
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

/** The image is enlarged, since slide programs would blur one with a pixel for each value. */
function imageOf({ pixels, box }: Raster): SVGElement {
  const enlarged = (side: keyof Extent): number =>
    pixels[side] *
    Math.min(Math.ceil((3 * box[side]) / pixels[side]), Math.floor(SAFE_SIDE / pixels[side]));
  const context = createCanvas({ width: enlarged("width"), height: enlarged("height") });
  const { canvas } = context;
  context.drawImage(pixels, 0, 0, canvas.width, canvas.height);
  const image = shape("image", { ...box, preserveAspectRatio: "none" });
  image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
  release(canvas);
  return image;
}

export function asSvg(figure: Figure): Blob {
  const copy = compose(figure);
  return svgFile(
    copy.marks.map((mark) => (isRaster(mark) ? imageOf(mark) : mark)),
    copy,
  );
}

/**
 * Safari draws an SVG before the images in it have loaded. So bitmaps go straight onto the canvas,
 * and the shapes between two of them are one SVG.
 */
export async function asPng(figure: Figure): Promise<Blob> {
  const copy = compose(figure);
  const size = fitCanvas(copy, PNG_SCALE);
  const context = createCanvas(size);
  const waiting: SVGElement[] = [];
  const drawWaiting = async (): Promise<void> => {
    if (waiting.length === 0) return;
    const src = URL.createObjectURL(svgFile(waiting.splice(0), copy, size));
    const image = Object.assign(new Image(), { src });
    try {
      await image.decode();
      context.drawImage(image, 0, 0, size.width, size.height);
    } finally {
      URL.revokeObjectURL(src);
    }
  };
  const [across, down] = [size.width / copy.width, size.height / copy.height];
  try {
    for (const mark of copy.marks) {
      if (isRaster(mark)) {
        const { x, y, width, height } = mark.box;
        await drawWaiting();
        // A pixel that the bitmap half covers would show as a line beside the grid drawn over it.
        const [left, top] = [Math.ceil(across * x), Math.ceil(down * y)];
        const [right, bottom] = [Math.floor(across * (x + width)), Math.floor(down * (y + height))];
        context.drawImage(mark.pixels, left, top, right - left, bottom - top);
      } else waiting.push(mark);
    }
    await drawWaiting();
    const png = await new Promise<Blob | null>((resolve) => context.canvas.toBlob(resolve));
    if (!png) throw new Error(`no PNG of ${size.width} × ${size.height}`);
    return png;
  } finally {
    release(context.canvas);
  }
}
