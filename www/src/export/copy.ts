// A part of the page, copied into plain SVG shapes that need no style sheet, script or browser.

import { createCanvas, type Extent } from "./canvas";

const SVG = "http://www.w3.org/2000/svg";

export function shape(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children.map((child) => (typeof child === "string" ? legal(child) : child)));
  return element;
}

/** XML has no way to hold a control character or half a surrogate pair. */
const legal = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");

const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "opacity",
];
const TYPE = ["font-family", "font-size", "font-style", "font-weight", "text-decoration-line"];
const GEOMETRY =
  /^(x|y|x1|x2|y1|y2|cx|cy|r|rx|dx|dy|d|width|height|transform|id|offset|stop-color|patternUnits|viewBox)$/;
const CLEAR = "rgba(0, 0, 0, 0)";

function styles(style: CSSStyleDeclaration, names: string[]): Record<string, string> {
  // A computed url() is quoted, and not every program reads that.
  const value = (name: string): string =>
    style.getPropertyValue(name).replace(/^url\("(.*)"\)$/, "url($1)");
  return Object.fromEntries(names.map((name) => [name.replace(/-line$/, ""), value(name)]));
}

function copySvg(element: Element): SVGElement[] {
  const style = getComputedStyle(element);
  // A path with a pathLength is animated through its dashes, so it is copied whole or not at all.
  const drawnIn = element.hasAttribute("pathLength");
  if (style.visibility === "hidden" || style.display === "none" || style.fill === CLEAR) return [];
  if (drawnIn && Number.parseFloat(style.strokeDashoffset) !== 0) return [];
  const own = [...element.attributes].filter(({ name }) => GEOMETRY.test(name));
  const isText = element instanceof SVGTextContentElement;
  const attributes = {
    ...Object.fromEntries(own.map(({ name, value }) => [name, value])),
    ...styles(style, isText ? [...PAINT, ...TYPE, "text-anchor"] : PAINT),
    ...(drawnIn && { "stroke-dasharray": "none" }),
    // Slide programs ignore dominant-baseline.
    ...(element.localName === "text" && { dy: "0.35em" }),
  };
  const children = [...element.childNodes].flatMap<Node | string>((child) =>
    child instanceof Element ? copySvg(child) : (child.textContent ?? ""),
  );
  return [shape(element.localName, attributes, ...children)];
}

/** A canvas of one pixel for each value, and the box that it is stretched over. */
export interface Raster {
  pixels: HTMLCanvasElement;
  box: Extent & { x: number; y: number };
}

export interface Copy extends Extent {
  /** From back to front. */
  marks: (SVGElement | Raster)[];
}

/** The page may repaint its own canvas while a figure is being made. */
function snapshot(canvas: HTMLCanvasElement): HTMLCanvasElement {
  const context = createCanvas(canvas);
  context.drawImage(canvas, 0, 0);
  return context.canvas;
}

/** Whatever is scrolled out of view is copied too. Elements marked `data-unsaved` are left out. */
export function copyOf(root: Element): Copy {
  const zoom = root.currentCSSZoom ?? 1;
  const origin = root.getBoundingClientRect();
  const shapes: Copy["marks"] = [];
  const extent = { width: 0, height: 0 };
  const place = (rect: DOMRect): { x: number; y: number; width: number; height: number } => {
    const box = {
      x: (rect.left - origin.left) / zoom,
      y: (rect.top - origin.top) / zoom,
      width: rect.width / zoom,
      height: rect.height / zoom,
    };
    extent.width = Math.max(extent.width, box.x + box.width);
    extent.height = Math.max(extent.height, box.y + box.height);
    return box;
  };

  const copyText = (node: Text, style: CSSStyleDeclaration): void => {
    const range = new Range();
    const lines: { start: number; text: string; x: number; y: number; end: number }[] = [];
    // A line may break after any Chinese character.
    for (const { 0: word, index } of node.data.matchAll(/\p{sc=Han}|[^\s\p{sc=Han}]+/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const { x, y, width, height } = place(range.getBoundingClientRect());
      const line = lines.at(-1);
      if (line?.y === y + height / 2)
        Object.assign(line, { text: node.data.slice(line.start, range.endOffset), end: x + width });
      else lines.push({ start: index, text: word, x, y: y + height / 2, end: x + width });
    }
    shapes.push(
      ...lines.map(({ text, x, y, end }) =>
        shape(
          "text",
          { x, y, dy: "0.35em", textLength: end - x, fill: style.color, ...styles(style, TYPE) },
          text,
        ),
      ),
    );
  };

  const visit = (element: Element): void => {
    const style = getComputedStyle(element);
    if (
      element.matches("[data-unsaved], [popover]") ||
      style.display === "none" ||
      style.visibility === "hidden" ||
      style.opacity === "0"
    )
      return;
    if (element instanceof SVGSVGElement) {
      const { x, y } = place(element.getBoundingClientRect());
      shapes.push(
        shape(
          "g",
          { transform: `translate(${x} ${y})` },
          ...[...element.children].flatMap(copySvg),
        ),
      );
    } else if (element instanceof HTMLCanvasElement) {
      const box = place(element.getBoundingClientRect());
      if (box.width > 0 && box.height > 0) shapes.push({ pixels: snapshot(element), box });
    } else {
      if (style.backgroundColor !== CLEAR) {
        const box = place(element.getBoundingClientRect());
        const radius = Number.parseFloat(style.borderRadius) || 0;
        const rx = Math.min(radius, box.width / 2, box.height / 2);
        shapes.push(shape("rect", { ...box, rx, fill: style.backgroundColor }));
      }
      const scrolled = [element.scrollLeft, element.scrollTop] as const;
      element.scrollTo({ left: 0, top: 0, behavior: "instant" });
      const folded = element instanceof HTMLDetailsElement && !element.open;
      for (const child of folded ? element.querySelectorAll("summary") : element.childNodes) {
        if (child instanceof Element) visit(child);
        else if (child instanceof Text) copyText(child, style);
      }
      element.scrollTo({ left: scrolled[0], top: scrolled[1], behavior: "instant" });
    }
  };

  for (const animation of root.getAnimations({ subtree: true })) animation.finish();
  visit(root);
  return { marks: shapes, ...extent };
}
