// How wide text is, for layouts that must keep labels apart.

export type Measure = (text: string, font: string) => number;

let context: CanvasRenderingContext2D | null | undefined;
let family: string | undefined;

/** `font` is a CSS font without its family, such as `600 13px`. */
export const measure: Measure = (text, font) => {
  context ??= document.createElement("canvas").getContext("2d");
  family ??= getComputedStyle(document.body).fontFamily;
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.font = `${font} ${family}`;
  return context.measureText(text).width;
};

/** `text`, or as much of it as fits with an ellipsis. */
export function fitted(text: string, width: number, font: string): string {
  const characters = [...text];
  let shown = text;
  while (characters.length > 1 && measure(shown, font) > width) {
    characters.pop();
    shown = `${characters.join("")}…`;
  }
  return shown;
}
